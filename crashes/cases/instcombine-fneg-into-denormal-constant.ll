; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x0
; affects: 15 16 19 22 23
; report: no report found
; variant-of: instcombine-fneg-fmul-positive-zero

define double @f(double %a1) #0 {
entry:
  %v1 = fmul double 4.940660e-324, %a1
  %v2 = fneg double %v1
  ret double %v2
}

attributes #0 = { "denormal-fp-math"="positive-zero,positive-zero" }
