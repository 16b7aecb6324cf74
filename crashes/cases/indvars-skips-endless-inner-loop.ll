; pipeline: function(loop(indvars))
; verdict: miscompile
; impact: native
; input: --entry f
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/194202

define void @f() {
entry:
  br label %b1

b1:                                               ; preds = %b2, %entry
  %v1 = phi i8 [ 0, %entry ], [ 1, %b2 ]
  %v2 = icmp ne i8 %v1, 1
  br i1 %v2, label %b2, label %b3

b2:                                               ; preds = %b2, %b1
  br i1 true, label %b2, label %b1

b3:                                               ; preds = %b1
  ret void
}
