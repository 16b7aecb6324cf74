; pipeline: function(gvn)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x0
; affects: 22 23
; report: no report found
; variant-of: instsimplify-fcmp-sqrt-denormal

define i1 @f(float %a1) #0 {
entry:
  %v1 = fmul float 0.000000e+00, %a1
  %v2 = fcmp oeq float 0xB80FFFFFC0000000, %v1
  ret i1 %v2
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" }
