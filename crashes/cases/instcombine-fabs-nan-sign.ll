; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry magnitude 0xffc00000
; affects: 15 16 19
; report: https://github.com/llvm/llvm-project/issues/136646

define float @magnitude(float %x) {
entry:
  %neg = fcmp ole float %x, 0.000000e+00
  %flip = fsub float 0.000000e+00, %x
  %m = select i1 %neg, float %flip, float %x
  ret float %m
}
