; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=4:0x7fc37f4f
; affects: 22
; report: no report found
; variant-of: slp-vectorizer-copied-lane-nan-bits

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@g = global [4 x float] zeroinitializer

define void @f(ptr %a1) {
entry:
  %v1 = load float, ptr %a1, align 4
  %v2 = fadd float 0.000000e+00, 0.000000e+00
  %v3 = fadd float 0.000000e+00, 0.000000e+00
  store float %v2, ptr @g, align 4
  %v4 = getelementptr float, ptr @g, i64 1
  store float 0.000000e+00, ptr %v4, align 4
  %v5 = getelementptr float, ptr @g, i64 2
  store float %v3, ptr %v5, align 4
  store float %v1, ptr getelementptr (float, ptr @g, i64 3), align 4
  ret void
}
