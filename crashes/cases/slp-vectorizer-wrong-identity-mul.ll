; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/180456
; variant-of: slp-vectorizer-wrong-identity

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@g = global [2 x i32] zeroinitializer

define void @f() #0 {
entry:
  %v1 = add i32 1, 0
  %v2 = mul i32 0, 0
  store i32 %v1, ptr @g, align 4
  %v3 = getelementptr i32, ptr @g, i64 1
  store i32 %v2, ptr %v3, align 4
  ret void
}

attributes #0 = { "target-cpu"="x86-64-v3" }
