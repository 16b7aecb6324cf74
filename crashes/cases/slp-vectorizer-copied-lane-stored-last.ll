; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry kernel 0x7f8414bb A --object A=16:0x0
; affects: 22 23
; report: no report found
; variant-of: slp-vectorizer-copied-lane-nan-bits

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @kernel(float %a1, ptr %a2) {
entry:
  %v1 = getelementptr float, ptr %a2, i64 1
  %v2 = fadd float 0.000000e+00, 0.000000e+00
  store float %v2, ptr %v1, align 4
  %v3 = getelementptr float, ptr %a2, i64 2
  %v4 = fadd float 0.000000e+00, 0.000000e+00
  store float %v4, ptr %v3, align 4
  %v5 = getelementptr float, ptr %a2, i64 3
  %v6 = fadd float 0.000000e+00, 0.000000e+00
  store float %v6, ptr %v5, align 4
  store float %a1, ptr %a2, align 4
  ret void
}
