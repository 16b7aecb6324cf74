; pipeline: function(aggressive-instcombine)
; verdict: invalid
; affects: 16 19 22
; report: https://github.com/llvm/llvm-project/pull/207229

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i62 @f.1() {
entry:
  %v1 = getelementptr i8, ptr null, i64 4
  %v2 = load i32, ptr %v1, align 4
  %v3 = zext i32 %v2 to i62
  %v4 = getelementptr i8, ptr null, i64 8
  %v5 = load i32, ptr %v4, align 4
  %v6 = zext i32 %v5 to i62
  %v7 = shl i62 %v6, 32
  %v8 = or i62 %v7, %v3
  ret i62 %v8
}
