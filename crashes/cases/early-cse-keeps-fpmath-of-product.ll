; pipeline: function(early-cse)
; verdict: miscompile
; impact: concrete
; input: --entry f 0x3fc00000 A --object A=8:0x0 --undef ones
; affects: 15 16 19 22 23
; report: no report found
; variant-of: early-cse-call-range-metadata

define i1 @f(float %a1, ptr %a2) {
entry:
  %v1 = fmul float %a1, %a1, !fpmath !0
  %v2 = fcmp olt float %v1, 0.000000e+00
  %v3 = fmul float %a1, %a1
  %v4 = insertelement <2 x float> zeroinitializer, float %v3, i64 0
  store <2 x float> %v4, ptr %a2, align 8
  ret i1 %v2
}

!0 = !{float 3.000000e+00}
