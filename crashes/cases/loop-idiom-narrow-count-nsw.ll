; pipeline: function(loop(loop-idiom))
; verdict: miscompile
; impact: theoretical
; input: --entry f.2 1 --world 0
; affects: 15 16 19 22 23
; report: no report found

define void @f.2(i2 %a1) {
entry:
  %v1 = icmp ne i2 %a1, 0
  br i1 %v1, label %b1, label %b3

b1:                                               ; preds = %b1, %entry
  %v2 = phi i2 [ 0, %entry ], [ %v5, %b1 ]
  %v3 = phi i2 [ %a1, %entry ], [ %v4, %b1 ]
  %v4 = shl i2 %v3, 1
  %v5 = add i2 %v2, 1
  %v6 = icmp ne i2 %v4, 0
  call void @effect(i1 %v6)
  br i1 %v6, label %b1, label %b2

b2:                                               ; preds = %b1
  ret void

b3:                                               ; preds = %entry
  ret void
}

declare void @effect(i1)
