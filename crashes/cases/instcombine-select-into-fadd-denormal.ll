; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f.6 0x491728df89dc9 0
; affects: 15 16 19 22 23
; report: no report found

define double @f.6(double nofpclass(nan) %a1, i1 %a2) #0 {
entry:
  %v1 = fadd double %a1, %a1
  %v2 = select i1 %a2, double %v1, double %a1
  ret double %v2
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" }
