; pipeline: function(loop(indvars))
; verdict: miscompile
; impact: concrete
; input: --entry f --world 0,halt=2
; affects: 15 16 19 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define void @f() {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i64 [ -1, %entry ], [ %v2, %b1 ]
  call void @ext.3()
  %v2 = add nuw i64 %v1, 1
  %v3 = add i64 %v1, 1
  %v4 = trunc i64 %v3 to i32
  %v5 = icmp sge i32 %v4, 2049
  br i1 %v5, label %b2, label %b1

b2:                                               ; preds = %b1
  ret void
}

declare void @ext.3()
