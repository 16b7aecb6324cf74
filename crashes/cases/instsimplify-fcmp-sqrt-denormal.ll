; pipeline: function(instsimplify)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x0
; affects: 15 16 19 22 23
; report: no report found

define i1 @f(float %x) #0 {
entry:
  %root = call float @llvm.sqrt.f32(float %x)
  %above = fcmp ugt float %root, 0xB800000000000000
  ret i1 %above
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" }
