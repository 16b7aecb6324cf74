; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A --object A=4:0xffffffee
; codegen: yes
; affects: 19 22 23
; report: no report found
; variant-of: aarch64-fptrunc-bfloat-nan

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define bfloat @f(ptr %p) {
entry:
  %v0 = load float, ptr %p, align 4
  %v1 = call float @llvm.round.f32(float %v0)
  %v2 = fptrunc float %v1 to bfloat
  ret bfloat %v2
}

declare float @llvm.round.f32(float)
