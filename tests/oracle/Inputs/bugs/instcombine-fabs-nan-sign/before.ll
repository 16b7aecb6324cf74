; instcombine in LLVM 14 15 16 19: https://github.com/llvm/llvm-project/issues/136646
define i32 @magnitude(float %x) {
entry:
  %neg = fcmp ole float %x, 0.0
  %flip = fsub float 0.0, %x
  %m = select i1 %neg, float %flip, float %x
  %bits = bitcast float %m to i32
  ret i32 %bits
}
