; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x1
; affects: 15 16 19 22 23
; report: no report found

define float @f(float %a1) #0 {
entry:
  %v1 = fcmp ule float %a1, 0.000000e+00
  %v2 = fneg float %a1
  %v3 = select nnan nsz i1 %v1, float %v2, float %a1
  ret float %v3
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" }
