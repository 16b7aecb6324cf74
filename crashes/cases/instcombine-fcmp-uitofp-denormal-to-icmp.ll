; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0
; affects: 15 16 19 22 23
; report: no report found
; variant-of: instcombine-fcmp-uitofp-denormal

define i1 @f(i8 %a1) #0 {
entry:
  %v1 = uitofp i8 %a1 to double
  %v2 = fcmp olt double %v1, 0xFFFFFFFFFFFFF
  ret i1 %v2
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" }
