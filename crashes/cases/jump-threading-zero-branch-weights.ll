; pipeline: function(jump-threading)
; verdict: crash
; affects: 23
; report: https://github.com/llvm/llvm-project/issues/192165

define i8 @helper(i1 %a1) {
entry:
  br i1 %a1, label %b2, label %b1

b1:                                               ; preds = %entry
  ret i8 0

b2:                                               ; preds = %entry
  %v1 = phi i1 [ false, %entry ]
  %v2 = select i1 %v1, i8 0, i8 0, !prof !0
  ret i8 %v2
}

!0 = !{!"branch_weights", i32 0, i32 0}
