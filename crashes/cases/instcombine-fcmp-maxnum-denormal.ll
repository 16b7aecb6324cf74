; pipeline: function(instcombine)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x0
; affects: 15 16 19 22 23
; report: no report found

define i1 @f(float %x) #0 {
entry:
  %max = call float @llvm.maxnum.f32(float %x, float 0x3800000000000000)
  %positive = fcmp ogt float %max, 0.0
  ret i1 %positive
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" }
