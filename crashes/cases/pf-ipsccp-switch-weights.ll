; pipeline: pf-ipsccp
; verdict: invalid
; affects: none
;
; A case that is removed from a switch takes its weight with it.

define void @f(i1 %a1) {
entry:
  br i1 %a1, label %b2, label %b1

b1:                                               ; preds = %entry
  br label %b2

b2:                                               ; preds = %b1, %entry
  %v1 = phi i64 [ 0, %entry ], [ 1, %b1 ]
  %v2 = icmp ne i64 %v1, 0
  call void @llvm.assume(i1 %v2)
  switch i64 %v1, label %b4 [
    i64 0, label %b3
  ], !prof !0

b3:                                               ; preds = %b2
  ret void

b4:                                               ; preds = %b2
  ret void
}

declare void @llvm.assume(i1)

!0 = !{!"branch_weights", i32 1, i32 7}
