; pipeline: function(loop(indvars))
; verdict: miscompile
; impact: theoretical
; input: --entry f 0 poison
; affects: 15 16 19 22 23
; report: no report found

define i64 @f(i64 %a1, i64 %a2) {
entry:
  br label %b1

b1:                                               ; preds = %b2, %entry
  %v1 = phi i64 [ 0, %entry ], [ %v4, %b2 ]
  %v2 = phi i64 [ 0, %entry ], [ %v5, %b2 ]
  %v3 = icmp slt i64 %v1, %a1
  br i1 %v3, label %b2, label %b3

b2:                                               ; preds = %b1
  %v4 = add i64 %v1, 1
  %v5 = add i64 %v2, %a2
  br label %b1

b3:                                               ; preds = %b1
  ret i64 %v2
}
