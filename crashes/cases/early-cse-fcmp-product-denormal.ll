; pipeline: function(early-cse)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x0
; affects: 22 23
; report: no report found
; variant-of: instsimplify-fcmp-sqrt-denormal

define i1 @f(double %a1) #0 {
entry:
  %v1 = fmul double %a1, 0.000000e+00
  %v2 = fcmp une double %v1, 0x800FFFFFFFFFFFFF
  ret i1 %v2
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" }
