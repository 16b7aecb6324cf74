; reassociate in LLVM 15: https://github.com/llvm/llvm-project/issues/57683
define <2 x i16> @diff(<2 x i16> %v, <2 x i16> %w, ptr %side) {
entry:
  %half = sub <2 x i16> <i16 0, i16 poison>, %v
  %e = extractelement <2 x i16> %half, i32 0
  store i16 %e, ptr %side
  %d = sub <2 x i16> <i16 30, i16 40>, %v
  %r = add <2 x i16> %d, %w
  ret <2 x i16> %r
}
