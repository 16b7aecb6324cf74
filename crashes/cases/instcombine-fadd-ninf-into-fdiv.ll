; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x7f800000
; affects: 16 19 22 23
; report: no report found

define float @f(float %a1) {
entry:
  %v1 = fsub nsz float 0.000000e+00, %a1
  %v2 = fdiv float %a1, %v1
  %v3 = fadd ninf float %v2, 0.000000e+00
  ret float %v3
}
