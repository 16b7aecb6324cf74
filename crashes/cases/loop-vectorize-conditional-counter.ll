; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: native
; input: --entry kernel 1
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/205799

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i64 @kernel(i64 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i64 [ 0, %entry ], [ %v4, %b1 ]
  %v2 = icmp ult i64 %v1, %a1
  %v3 = zext i1 %v2 to i64
  %v4 = add i64 %v1, %v3
  br i1 %v2, label %b1, label %b2

b2:                                               ; preds = %b1
  ret i64 %v4
}
