; pipeline: function(jump-threading)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0 poison --world 0,halt=1
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/199408
; variant-of: jump-threading-unfold-select-branch-on-poison

define void @f(i1 %a1, i1 %a2) {
entry:
  br i1 %a1, label %b2, label %b1

b1:                                               ; preds = %entry
  %v1 = select i1 %a2, i32 0, i32 0
  br label %b2

b2:                                               ; preds = %b1, %entry
  %v2 = phi i32 [ 0, %entry ], [ %v1, %b1 ]
  call void @ext()
  switch i32 %v2, label %b3 [
  ]

b3:                                               ; preds = %b2
  ret void
}

declare void @ext()
