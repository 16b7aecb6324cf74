; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: native
; input: --entry driver 1
; affects: 23
; report: no report found
; variant-of: loop-vectorize-in-loop-reduction-past-end

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @driver(i16 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %indvars.iv.i = phi i64 [ %indvars.iv.next.i, %b1 ], [ 1, %entry ]
  %v1 = phi i16 [ %v2, %b1 ], [ 0, %entry ]
  %v2 = add i16 %v1, %a1
  %indvars.iv.next.i = add i64 %indvars.iv.i, 1
  %exitcond.not.i = icmp eq i64 %indvars.iv.next.i, 8
  br i1 %exitcond.not.i, label %kernel.exit, label %b1

kernel.exit:                                      ; preds = %b1
  ret i16 %v2
}

!passfuzz.options = !{!0, !1}

!0 = !{!"-force-vector-interleave=4"}
!1 = !{!"-prefer-inloop-reductions=true"}
