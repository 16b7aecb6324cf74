; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f 0x7fc00000
; affects: 22
; report: https://github.com/llvm/llvm-project/pull/199284
; variant-of: instcombine-fmod-nnan

define float @f(float %a1) {
entry:
  %v1 = fcmp ord float %a1, 0.000000e+00
  br i1 %v1, label %b1, label %b2

b1:
  ret float 0.000000e+00

b2:
  %v2 = call float @fmodf(float 0.000000e+00, float %a1)
  ret float %v2
}

declare float @fmodf(float, float)
