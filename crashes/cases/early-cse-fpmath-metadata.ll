; pipeline: function(early-cse)
; verdict: miscompile
; impact: concrete
; input: --entry f 0x3fc00000 A --object A=4:0x0 --undef ones
; affects: 15 16 19 22 23
; report: no report found
; variant-of: early-cse-call-range-metadata

define float @f(float %a1, ptr %a2) {
entry:
  %v1 = fdiv float %a1, %a1, !fpmath !0
  %v2 = fdiv float %a1, %a1
  store float %v2, ptr %a2, align 4
  ret float %v1
}

!0 = !{float 2.500000e+00}
