; pipeline: function(loop-vectorize)
; verdict: crash
; affects: 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i32 @kernel(i8 %a1) #0 {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i64 [ %v5, %b1 ], [ 0, %entry ]
  %v2 = phi i32 [ %v4, %b1 ], [ 0, %entry ]
  %v3 = sext i8 %a1 to i32
  %v4 = add i32 %v2, %v3
  %v5 = add i64 %v1, 1
  %exitcond.not = icmp eq i64 %v5, 257
  br i1 %exitcond.not, label %b2, label %b1

b2:                                               ; preds = %b1
  ret i32 %v4
}

attributes #0 = { "target-features"="+sve2" }

!passfuzz.options = !{!0}

!0 = !{!"-prefer-inloop-reductions=true"}
