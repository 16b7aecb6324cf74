; pipeline: function(loop(indvars))
; verdict: miscompile
; impact: theoretical
; input: --entry f poison
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/194202
; variant-of: indvars-skips-endless-inner-loop

define void @f(i1 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b3, %entry
  %v1 = phi i8 [ 1, %entry ], [ 0, %b3 ]
  %v2 = icmp eq i8 %v1, 0
  br i1 %v2, label %b2, label %b3

b2:                                               ; preds = %b2, %b1
  br i1 true, label %b2, label %b3

b3:                                               ; preds = %b2, %b1
  %v3 = icmp ugt i8 %v1, 0
  br i1 %v3, label %b1, label %b4

b4:                                               ; preds = %b4, %b4, %b3
  br i1 %a1, label %b4, label %b4
}
