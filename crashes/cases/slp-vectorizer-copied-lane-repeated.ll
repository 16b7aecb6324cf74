; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: concrete
; input: --entry kernel A 0x7fffffffffffffff --object A=32:0x0
; affects: 22 23
; report: no report found
; variant-of: slp-vectorizer-copied-lane-nan-bits

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @kernel(ptr %a1, double %a2) #0 {
entry:
  %v1 = fadd double 0.000000e+00, 0.000000e+00
  %v2 = getelementptr i8, ptr %a1, i64 8
  %v3 = getelementptr i8, ptr %a1, i64 16
  %v4 = getelementptr i8, ptr %a1, i64 24
  store double %v1, ptr %a1, align 8
  store double %a2, ptr %v2, align 8
  store double %a2, ptr %v3, align 8
  store double %a2, ptr %v4, align 8
  ret void
}

attributes #0 = { "target-cpu"="x86-64-v3" }
