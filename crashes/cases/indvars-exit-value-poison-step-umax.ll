; pipeline: function(loop(indvars))
; verdict: miscompile
; impact: theoretical
; input: --entry f poison 0
; affects: 15 16 19 22 23
; report: no report found
; variant-of: indvars-exit-value-poison-step

define i32 @f(i32 %a1, i32 %a2) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i32 [ 0, %entry ], [ %v3, %b1 ]
  %v2 = phi i32 [ 0, %entry ], [ %v4, %b1 ]
  %v3 = add i32 %v1, 1
  %v4 = add i32 %v2, %a1
  %v5 = icmp ult i32 %v3, %a2
  br i1 %v5, label %b1, label %b2

b2:                                               ; preds = %b1
  ret i32 %v2
}
