; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f.4 0x41000000
; affects: 22 23
; report: no report found

declare float @llvm.ldexp.f32.i32(float, i32)

define float @f.4(float %a1) #0 {
entry:
  %v1 = call float @llvm.ldexp.f32.i32(float %a1, i32 -128)
  ret float %v1
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" }
