; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: native
; input: --entry kernel 1
; affects: 15 16 19 22
; report: no report found

define i64 @kernel(i64 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i64 [ %v3, %b1 ], [ 0, %entry ]
  %v2 = phi i64 [ %v4, %b1 ], [ 0, %entry ]
  %v3 = add i64 %a1, %v1
  %v4 = add i64 %v2, 1
  %exitcond.not = icmp eq i64 %v4, %a1
  br i1 %exitcond.not, label %b2, label %b1

b2:                                               ; preds = %b1
  ret i64 %v3
}

!passfuzz.options = !{!0, !1, !2}

!0 = !{!"-force-vector-interleave=2"}
!1 = !{!"-prefer-predicate-over-epilogue=predicate-else-scalar-epilogue"}
!2 = !{!"-prefer-inloop-reductions=true"}
