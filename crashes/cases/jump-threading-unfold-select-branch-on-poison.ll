; pipeline: function(jump-threading)
; verdict: miscompile
; impact: theoretical
; input: --entry dispatch 0 0 poison
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/199408

define void @dispatch(i1 %direct, i32 %other, i1 %a1) {
entry:
  br i1 %direct, label %join, label %calc

calc:                                             ; preds = %entry
  %s = select i1 %a1, i32 1, i32 0
  br label %join

join:                                             ; preds = %calc, %entry
  %k = phi i32 [ 0, %entry ], [ %s, %calc ]
  %one = icmp eq i32 %k, 0
  %safe = freeze i1 %one
  br i1 %safe, label %a, label %b

a:                                                ; preds = %join
  ret void

b:                                                ; preds = %join
  ret void
}
