; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: concrete
; input: --entry f A @g --object A=8:0x0 --undef ones
; affects: 23
; report: no report found
; variant-of: slp-vectorizer-copied-lane-nnan

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@g = global [4 x double] zeroinitializer

define void @f(ptr %a1, ptr %a2) {
entry:
  %v1 = getelementptr double, ptr @g, i64 1
  %v2 = load double, ptr %v1, align 8
  %v3 = load double, ptr getelementptr (double, ptr @g, i64 2), align 8
  %v4 = fadd nsz double %v3, 0.000000e+00
  %v5 = fmul double %v2, 0.000000e+00
  %v6 = fmul double %v4, 0.000000e+00
  store double %v5, ptr %a2, align 8
  store double %v6, ptr %a1, align 8
  ret void
}
