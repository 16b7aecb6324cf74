; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0
; affects: 15 16 19 22 23
; report: no report found
; variant-of: instsimplify-fcmp-sqrt-denormal

define i1 @f(i1 %a1) #0 {
entry:
  %v1 = select i1 %a1, float 1.000000e+00, float 0.000000e+00
  %v2 = fcmp oeq float %v1, 0xB80FFFFFC0000000
  ret i1 %v2
}

attributes #0 = { "denormal-fp-math"="positive-zero,positive-zero" }
