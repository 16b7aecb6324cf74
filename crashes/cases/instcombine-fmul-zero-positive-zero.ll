; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f.4 0x806ba3f6
; affects: 16 19 22 23
; report: no report found

define float @f.4(float %a1) #0 {
entry:
  %v1 = fmul nnan float %a1, 0.000000e+00
  ret float %v1
}

attributes #0 = { "denormal-fp-math"="positive-zero,positive-zero" }
