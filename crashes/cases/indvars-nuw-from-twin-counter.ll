; pipeline: function(loop(indvars))
; verdict: miscompile
; impact: native
; input: --entry helper
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/80430

define void @helper() {
entry:
  br label %b1

b1:                                               ; preds = %b2, %entry
  %v1 = phi i8 [ 1, %entry ], [ %v4, %b2 ]
  %v2 = phi i8 [ 1, %entry ], [ %v5, %b2 ]
  %v3 = icmp ne i8 %v1, 0
  br i1 %v3, label %b2, label %b3

b2:                                               ; preds = %b1
  %v4 = add i8 %v1, 1
  %v5 = add nuw i8 %v2, 1
  br label %b1

b3:                                               ; preds = %b1
  ret void
}
