; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: native
; input: --entry kernel A --object A=256:0x0
; affects: 15 16 19 22
; report: no report found
; variant-of: loop-vectorize-in-loop-reduction-past-end

define i8 @kernel(ptr %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i8 [ 0, %entry ], [ %v5, %b1 ]
  %v2 = phi i64 [ 0, %entry ], [ %v6, %b1 ]
  %v3 = getelementptr i8, ptr %a1, i64 %v2
  %v4 = load i8, ptr %v3, align 1
  %v5 = add i8 %v1, %v4
  %v6 = add i64 %v2, 1
  %v7 = icmp eq i64 %v6, 166
  br i1 %v7, label %b2, label %b1

b2:                                               ; preds = %b1
  ret i8 %v5
}

!passfuzz.options = !{!0, !1, !2}

!0 = !{!"-force-vector-interleave=4"}
!1 = !{!"-prefer-predicate-over-epilogue=predicate-dont-vectorize"}
!2 = !{!"-prefer-inloop-reductions=true"}
