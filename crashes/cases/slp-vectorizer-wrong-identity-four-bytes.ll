; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f A 1 --object A=8:0x0
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/180456
; variant-of: slp-vectorizer-wrong-identity

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %a1, i8 %a2) #0 {
entry:
  %v1 = add i8 %a2, 0
  %v2 = and i8 0, 0
  %v3 = getelementptr i8, ptr %a1, i64 3
  store i8 %v1, ptr %v3, align 1
  %v4 = getelementptr i8, ptr %a1, i64 4
  store i8 %v2, ptr %v4, align 1
  %v5 = getelementptr i8, ptr %a1, i64 5
  store i8 0, ptr %v5, align 1
  %v6 = getelementptr i8, ptr %a1, i64 6
  store i8 0, ptr %v6, align 1
  ret void
}

attributes #0 = { "target-cpu"="x86-64-v3" }
