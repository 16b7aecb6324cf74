; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: theoretical
; input: --entry helper -8
; affects: 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define i4 @helper(i4 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i4 [ %a1, %entry ], [ %v2, %b1 ]
  %v2 = add nsw i4 %v1, 1
  %v3 = and i4 %v1, 1
  %.not = icmp eq i4 %v1, 7
  br i1 %.not, label %b2, label %b1

b2:                                               ; preds = %b1
  ret i4 %v3
}
