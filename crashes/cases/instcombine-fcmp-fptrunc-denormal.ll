; pipeline: function(instcombine)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0xb690000000000001
; affects: 22 23
; report: no report found

define i1 @f(double %x) #0 {
entry:
  %narrow = fptrunc double %x to float
  %negative = fcmp ult float %narrow, 0.0
  ret i1 %negative
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" }
