; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f.1 0x8000000000000001
; affects: 15 16 19 22 23
; report: no report found
; variant-of: instcombine-odd-function-positive-zero

declare double @sin(double)

define double @f.1(double %a1) #0 {
entry:
  %v1 = fneg double %a1
  %v2 = call double @sin(double %v1)
  ret double %v2
}

attributes #0 = { "denormal-fp-math"="positive-zero,positive-zero" }
