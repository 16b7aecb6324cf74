; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry helper A --object A=16:0x400000000
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/180456
; variant-of: slp-vectorizer-wrong-identity

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @helper(ptr %a1) {
entry:
  %v1 = load i32, ptr %a1, align 4
  %v2 = getelementptr i32, ptr %a1, i64 1
  %v3 = load i32, ptr %v2, align 4
  %v4 = and i32 %v1, 0
  %v5 = add i32 %v3, 0
  store i32 %v4, ptr %v2, align 4
  %v6 = getelementptr i8, ptr %v2, i64 4
  store i32 %v5, ptr %v6, align 4
  ret i32 %v5
}
