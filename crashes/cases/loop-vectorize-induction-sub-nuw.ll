; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: theoretical
; input: --entry f 1
; affects: 22
; report: no report found

define i32 @f(i32 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i8 [ 0, %entry ], [ %v3, %b1 ]
  %v2 = phi i32 [ -32768, %entry ], [ %v4, %b1 ]
  %v3 = add i8 %v1, 1
  %v4 = sub nuw i32 %v2, %a1
  %v5 = add i32 0, %v4
  %exitcond.not = icmp eq i8 %v3, 0
  br i1 %exitcond.not, label %b2, label %b1

b2:                                               ; preds = %b1
  ret i32 %v5
}
