; pipeline: function(reassociate)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0xc02c000000000000
; affects: 15 16 19 22 23
; report: no report found

define double @f(double %a1) #0 {
entry:
  %v1 = fdiv double %a1, -4.940660e-324
  %v2 = fadd double %v1, 0.000000e+00
  ret double %v2
}

attributes #0 = { "denormal-fp-math"="positive-zero,positive-zero" }
