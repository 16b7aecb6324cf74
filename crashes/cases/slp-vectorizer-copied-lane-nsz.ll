; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f 0x0 --undef ones
; affects: 22 23
; report: no report found
; variant-of: slp-vectorizer-copied-lane-nnan

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@g.1 = global ptr null

define void @f(float %a1) {
entry:
  %v1 = fadd nsz float %a1, 0.000000e+00
  store float %v1, ptr @g.1, align 4
  store float 0.000000e+00, ptr getelementptr (float, ptr @g.1, i64 1), align 4
  ret void
}
