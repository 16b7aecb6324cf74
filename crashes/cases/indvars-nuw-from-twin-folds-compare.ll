; pipeline: function(loop(indvars))
; verdict: miscompile
; impact: native
; input: --entry helper --world 0,halt=64
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/80430
; variant-of: indvars-nuw-from-twin-counter

define void @helper() {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i32 [ -1, %entry ], [ %v3, %b1 ]
  %v2 = phi i32 [ -1, %entry ], [ %v4, %b1 ]
  %v3 = add i32 %v1, 1
  %v4 = add nuw i32 %v2, 1
  %v5 = icmp slt i32 %v1, 0
  call void @effect(i1 %v5)
  br label %b1
}

declare void @effect(i1)
