; gvn in LLVM 19: https://github.com/llvm/llvm-project/issues/113997
declare i16 @llvm.ctlz.i16(i16, i1)

define i16 @lead(i16 %v, ptr %side) {
entry:
  %a = call range(i16 0, 16) i16 @llvm.ctlz.i16(i16 %v, i1 false)
  %nz = icmp ne i16 %v, 0
  %g = select i1 %nz, i16 %a, i16 -1
  store i16 %g, ptr %side
  %b = call range(i16 0, 17) i16 @llvm.ctlz.i16(i16 %v, i1 false)
  ret i16 %b
}
