; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x7ff8000000000000
; affects: 22
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@g = global [4 x double] zeroinitializer

define void @f(double %a1) {
entry:
  %v1 = fadd nnan double 0.000000e+00, 0.000000e+00
  %v2 = fadd double %v1, 0.000000e+00
  %v3 = fadd double 0.000000e+00, %a1
  store double %v2, ptr @g, align 8
  %v4 = getelementptr double, ptr @g, i64 1
  store double %v3, ptr %v4, align 8
  ret void
}
