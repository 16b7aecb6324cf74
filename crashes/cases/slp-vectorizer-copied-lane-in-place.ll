; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: concrete
; input: --entry kernel A --object A=16:0xffffffff
; affects: 22
; report: no report found
; variant-of: slp-vectorizer-copied-lane-nan-bits

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @kernel(ptr %a1) {
entry:
  %v1 = load float, ptr %a1, align 4
  %v2 = getelementptr float, ptr %a1, i64 1
  %v3 = fadd float 2.000000e+00, 0.000000e+00
  %v4 = getelementptr float, ptr %a1, i64 2
  %v5 = getelementptr float, ptr %a1, i64 3
  %v6 = fadd float 2.000000e+00, 0.000000e+00
  store float %v1, ptr %a1, align 4
  store float %v3, ptr %v2, align 4
  store float 2.000000e+00, ptr %v4, align 4
  store float %v6, ptr %v5, align 4
  ret void
}
