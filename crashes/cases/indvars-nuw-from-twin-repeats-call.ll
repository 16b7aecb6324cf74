; pipeline: function(loop(indvars))
; verdict: miscompile
; impact: native
; input: --entry f -1 --world 0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/80430
; variant-of: indvars-nuw-from-twin-counter

define void @f(i32 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i32 [ %a1, %entry ], [ %v3, %b1 ]
  %v2 = phi i32 [ %a1, %entry ], [ %v4, %b1 ]
  %v3 = add i32 %v1, 1
  %v4 = add nuw i32 %v2, 1
  %v5 = icmp ult i32 %v1, %a1
  call void @ext()
  br i1 %v5, label %b2, label %b1

b2:                                               ; preds = %b1
  ret void
}

declare void @ext()
