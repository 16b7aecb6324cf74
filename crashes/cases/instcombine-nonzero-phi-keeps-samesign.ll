; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 1
; affects: 22 23
; report: no report found

define i1 @f(i32 %a1) {
entry:
  switch i32 %a1, label %b5 [
    i32 0, label %b1
    i32 16, label %b2
    i32 8, label %b3
    i32 12, label %b4
  ]

b1:                                               ; preds = %entry
  br label %b5

b2:                                               ; preds = %entry
  br label %b5

b3:                                               ; preds = %entry
  br label %b5

b4:                                               ; preds = %entry
  br label %b5

b5:                                               ; preds = %b4, %b3, %b2, %b1, %entry
  %v1 = phi i32 [ 0, %b4 ], [ %a1, %b3 ], [ -1, %b2 ], [ %a1, %b1 ], [ 1, %entry ]
  %v2 = icmp samesign ne i32 %v1, 0
  ret i1 %v2
}
