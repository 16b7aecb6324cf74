; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry kernel 0x7fb6a6cb
; affects: 15 16 19 22 23
; report: no report found

define float @kernel(float %a1) {
entry:
  %v1 = fcmp olt float 0.000000e+00, %a1
  %v2 = select i1 %v1, float 0.000000e+00, float %a1
  %v3 = fcmp olt float %v2, 0.000000e+00
  %v4 = select i1 %v3, float %v2, float 0.000000e+00
  ret float %v4
}
