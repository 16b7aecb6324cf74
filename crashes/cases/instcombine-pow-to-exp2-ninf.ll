; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f.4 0xff7fffff
; affects: 15 16 19 22 23
; report: no report found

declare float @llvm.pow.f32(float, float)

define float @f.4(float %a1) {
entry:
  %v1 = call ninf float @llvm.pow.f32(float 4.000000e+00, float %a1)
  ret float %v1
}
