; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f.6 0x8 0x0
; affects: 22 23
; report: https://github.com/llvm/llvm-project/pull/159652

define double @f.6(double %a1, double %a2) #0 {
entry:
  %v1 = fcmp nnan uge double %a1, %a2
  %v2 = select nsz i1 %v1, double %a1, double %a2
  ret double %v2
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" }
