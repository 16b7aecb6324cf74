; pipeline: function(loop(indvars))
; verdict: miscompile
; impact: theoretical
; input: --entry f -1 1
; affects: 15 16 19 22 23
; report: no report found
; variant-of: indvars-exit-value-poison-step

define i16 @f(i16 %a1, i16 %a2) {
entry:
  %v1 = shl i16 0, %a1
  %v2 = zext i16 %a2 to i64
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v3 = phi i64 [ 0, %entry ], [ %v5, %b1 ]
  %v4 = phi i16 [ 0, %entry ], [ %v6, %b1 ]
  %v5 = add i64 %v3, 1
  %v6 = add i16 %v4, %v1
  %exitcond = icmp ne i64 %v5, %v2
  br i1 %exitcond, label %b1, label %b2

b2:                                               ; preds = %b1
  ret i16 %v4
}
