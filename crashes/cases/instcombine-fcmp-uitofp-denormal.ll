; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0
; affects: 15 16 19 22 23
; report: no report found

define i1 @f(i1 %a1) #0 {
entry:
  %v1 = uitofp i1 %a1 to double
  %v2 = fcmp ueq double %v1, 4.940660e-324
  ret i1 %v2
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" }
