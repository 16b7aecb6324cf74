; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f.2 0x0,0x0,0x0,0x3fc00000
; affects: 23
; report: no report found
; variant-of: slp-vectorizer-first-lane-undef

define float @f.2(<4 x float> %a1) {
entry:
  %v1 = extractelement <4 x float> %a1, i64 1
  %v2 = fadd float 0.000000e+00, %v1
  %v3 = fadd float %v2, 0.000000e+00
  %v4 = extractelement <4 x float> <float undef, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00>, i64 3
  %v5 = fadd float %v3, %v4
  ret float %v5
}
