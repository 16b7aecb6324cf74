; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry helper 1
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/180456
; variant-of: slp-vectorizer-wrong-identity

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@g = global { i8, i8, [2 x i8] } zeroinitializer

define i8 @helper(i8 %a1) {
entry:
  %v1 = and i8 0, 0
  %v2 = and i8 0, 0
  %v3 = add i8 %a1, 0
  %v4 = add i8 %v1, 0
  %v5 = add i8 %v3, 0
  store i8 %v4, ptr @g, align 1
  %v6 = getelementptr i8, ptr @g, i64 1
  store i8 %v2, ptr %v6, align 1
  store i8 0, ptr getelementptr (i8, ptr @g, i64 2), align 1
  %v7 = getelementptr i8, ptr @g, i64 3
  store i8 %v5, ptr %v7, align 1
  ret i8 %v5
}

!passfuzz.options = !{!0}

!0 = !{!"-slp-threshold=-100"}
