; pipeline: function(early-cse)
; verdict: miscompile
; impact: theoretical
; input: --entry f.8 0x1
; affects: 15 16 19 22 23
; report: no report found

define float @f.8(float %a1) #0 {
entry:
  %v1 = fcmp oeq float %a1, 0.000000e+00
  %v2 = select nsz i1 %v1, float %a1, float 0.000000e+00
  ret float %v2
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" }
