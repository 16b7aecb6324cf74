; instcombine in LLVM 14 15 16 19 22: https://github.com/llvm/llvm-project/pull/199401
declare i16 @llvm.vector.reduce.mul.v5i16(<5 x i16>)

define i16 @product(<5 x i8> %v) {
entry:
  %hit = icmp eq <5 x i8> %v, <i8 1, i8 2, i8 3, i8 4, i8 5>
  %m = sext <5 x i1> %hit to <5 x i16>
  %r = call i16 @llvm.vector.reduce.mul.v5i16(<5 x i16> %m)
  ret i16 %r
}
