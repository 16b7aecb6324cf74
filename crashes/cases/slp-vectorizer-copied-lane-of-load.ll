; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f --global g=0x0,0xffffffff00000000
; affects: 22 23
; report: no report found
; variant-of: slp-vectorizer-copied-lane-nan-bits

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@g = global [16 x i32] zeroinitializer
@g.1 = global [16 x float] zeroinitializer

define void @f() {
entry:
  %v1 = load double, ptr getelementptr inbounds nuw (i8, ptr @g, i64 32), align 8
  %v2 = load double, ptr getelementptr inbounds nuw (i8, ptr @g, i64 40), align 8
  %v3 = fadd double %v1, 0.000000e+00
  store double %v3, ptr getelementptr inbounds nuw (i8, ptr @g.1, i64 32), align 8
  store double %v2, ptr getelementptr inbounds nuw (i8, ptr @g.1, i64 40), align 8
  ret void
}
