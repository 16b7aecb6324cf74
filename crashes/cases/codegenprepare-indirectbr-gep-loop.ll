; pipeline: require<profile-summary>,function(codegenprepare)
; verdict: hang
; affects: 22 23
; report: https://github.com/llvm/llvm-project/issues/197684

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define void @f() {
entry:
  %v1 = alloca { i32, i64 }, align 8
  %v2 = getelementptr i8, ptr %v1, i64 1
  indirectbr ptr null, [label %b2, label %b1, label %b2, label %b2, label %b2]

b1:                                               ; preds = %entry
  ret void

b2:                                               ; preds = %entry, %entry, %entry, %entry
  %v3 = getelementptr i8, ptr %v2, i64 -1
  store i8 0, ptr %v3, align 1
  %v4 = getelementptr i8, ptr %v3, i64 3
  store i8 0, ptr %v4, align 1
  ret void
}
