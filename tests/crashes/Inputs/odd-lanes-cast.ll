; LLVM 22 folds the first cast to a vector with too few lanes, and its verifier accepts the second.
define <8 x i8> @f(i1 %c) {
  %v = bitcast <3 x i8> <i8 1, i8 2, i8 3> to <8 x i3>
  %wide = zext <8 x i3> %v to <8 x i8>
  ret <8 x i8> %wide
}
