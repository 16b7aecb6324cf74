; pipeline: function(loop(loop-idiom))
; verdict: miscompile
; impact: native
; input: --entry f.10
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/84063

define void @f.10() {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i32 [ 0, %entry ], [ %v3, %b1 ]
  %v2 = and i32 %v1, 1
  %v3 = shl i32 %v1, 1
  %v4 = icmp eq i32 %v2, 0
  br i1 %v4, label %b1, label %b2

b2:                                               ; preds = %b1
  ret void
}
