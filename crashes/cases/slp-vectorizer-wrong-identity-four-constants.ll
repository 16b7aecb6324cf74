; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/180456
; variant-of: slp-vectorizer-wrong-identity

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@g = global [4 x i8] zeroinitializer

define void @f() {
entry:
  %v1 = and i8 0, 0
  %v2 = add i8 1, 0
  %v3 = add i8 0, 0
  %v4 = add i8 0, 0
  store i8 %v2, ptr @g, align 1
  store i8 %v3, ptr getelementptr (i8, ptr @g, i64 1), align 1
  store i8 %v1, ptr getelementptr (i8, ptr @g, i64 2), align 1
  %v5 = getelementptr i8, ptr @g, i64 3
  store i8 %v4, ptr %v5, align 1
  ret void
}
