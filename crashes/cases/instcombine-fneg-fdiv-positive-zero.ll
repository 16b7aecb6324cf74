; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x40600000
; affects: 15 16 19 22 23
; report: no report found
; variant-of: instcombine-fneg-fmul-positive-zero

define float @f(float %a1) #0 {
entry:
  %v1 = fdiv float %a1, 0x3800000000000000
  %v2 = fneg float %v1
  ret float %v2
}

attributes #0 = { "denormal-fp-math"="positive-zero,positive-zero" }
