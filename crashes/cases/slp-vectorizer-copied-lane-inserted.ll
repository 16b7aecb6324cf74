; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=8:0xffc00000
; affects: 22 23
; report: no report found
; variant-of: slp-vectorizer-copied-lane-nan-bits

define <2 x float> @f(ptr %a1) {
entry:
  %v1 = load float, ptr %a1, align 4
  %v2 = getelementptr float, ptr %a1, i64 1
  %v3 = load float, ptr %v2, align 4
  %v4 = fadd float %v3, 0.000000e+00
  %v5 = insertelement <2 x float> zeroinitializer, float %v1, i64 0
  %v6 = insertelement <2 x float> %v5, float %v4, i64 1
  ret <2 x float> %v6
}
