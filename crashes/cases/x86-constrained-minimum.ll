; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found
; variant-of: x86-constrained-maximum

target triple = "x86_64-unknown-linux-gnu"

define float @f() strictfp {
entry:
  %v1 = call float @llvm.experimental.constrained.minimum.f32(float 0.000000e+00, float 0.000000e+00, metadata !"fpexcept.ignore") strictfp
  ret float %v1
}

declare float @llvm.experimental.constrained.minimum.f32(float, float, metadata)
