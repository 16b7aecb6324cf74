; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x80000001
; affects: 15 16 19 22 23
; report: no report found

define float @f(float %x) #0 {
entry:
  %negated = fneg float %x
  %r = call float @llvm.sin.f32(float %negated)
  ret float %r
}

declare float @llvm.sin.f32(float)

attributes #0 = { "denormal-fp-math"="positive-zero,positive-zero" }
