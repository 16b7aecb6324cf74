; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: concrete
; input: --entry kernel --global array.4=0x0,0x7fc00000 --undef ones
; affects: 22 23
; report: no report found
; variant-of: slp-vectorizer-copied-lane-nan-bits

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@array.4 = global [152 x float] zeroinitializer

define void @kernel() {
entry:
  %v1 = load float, ptr @array.4, align 4
  %v2 = load float, ptr getelementptr inbounds nuw (i8, ptr @array.4, i64 4), align 4
  %v3 = load float, ptr getelementptr inbounds nuw (i8, ptr @array.4, i64 8), align 4
  %v4 = load float, ptr getelementptr inbounds nuw (i8, ptr @array.4, i64 28), align 4
  %v5 = fadd float %v4, 0.000000e+00
  store float %v1, ptr getelementptr inbounds nuw (i8, ptr @array.4, i64 4), align 4
  store float %v2, ptr getelementptr inbounds nuw (i8, ptr @array.4, i64 8), align 4
  store float %v3, ptr getelementptr inbounds nuw (i8, ptr @array.4, i64 12), align 4
  store float %v5, ptr @array.4, align 4
  ret void
}
