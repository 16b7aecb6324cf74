; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found

target triple = "x86_64-unknown-linux-gnu"

define half @f() {
entry:
  %v1 = call half @llvm.fptrunc.round.f16.f32(float 0.000000e+00, metadata !"round.upward")
  ret half %v1
}

declare half @llvm.fptrunc.round.f16.f32(float, metadata)
