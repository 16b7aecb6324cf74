; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x0
; affects: 16 19 22 23
; report: no report found

define i1 @f(float %a1) #0 {
entry:
  %v1 = call float @llvm.fabs.f32(float %a1)
  %v2 = fcmp oge float %v1, 0xB810000000000000
  ret i1 %v2
}

declare float @llvm.fabs.f32(float)

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" }
