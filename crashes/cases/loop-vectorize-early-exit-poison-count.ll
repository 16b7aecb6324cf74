; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: theoretical
; input: --entry f poison 1
; affects: 22 23
; report: https://github.com/llvm/llvm-project/pull/219893

define void @f(i64 %a1, i32 %a2) {
entry:
  %v1 = trunc i64 %a1 to i32
  br label %b1

b1:                                               ; preds = %b2, %entry
  %v2 = phi i32 [ 0, %entry ], [ %v4, %b2 ]
  %v3 = icmp sgt i32 %a2, %v2
  br i1 %v3, label %split, label %b2

b2:                                               ; preds = %b1
  %v4 = add i32 %v2, 1
  %exitcond.not = icmp eq i32 %v4, %v1
  br i1 %exitcond.not, label %split, label %b1

split:                                            ; preds = %b2, %b1
  ret void
}
