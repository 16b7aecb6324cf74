; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: invalid
; affects: 22
; report: no report found

define nofpclass(nan inf) float @f(float %a1) {
entry:
  %v1 = fmul float %a1, 0.000000e+00
  %v2 = fmul float %v1, %a1
  ret float %v2
}
