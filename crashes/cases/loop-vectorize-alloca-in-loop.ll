; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: native
; input: --entry helper.1 2
; affects: 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i64 @helper.1(i64 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i64 [ %v4, %b1 ], [ 0, %entry ]
  %v2 = phi ptr [ %v3, %b1 ], [ null, %entry ]
  %v3 = alloca i64, align 8
  store i64 %v1, ptr %v3, align 8
  %v4 = add i64 %v1, 1
  %exitcond.not = icmp eq i64 %v4, %a1
  br i1 %exitcond.not, label %b2, label %b1

b2:                                               ; preds = %b1
  %v5 = load i64, ptr %v2, align 8
  ret i64 %v5
}
