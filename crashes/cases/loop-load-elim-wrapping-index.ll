; pipeline: function(loop-load-elim)
; verdict: miscompile
; impact: native
; input: --entry driver A 14 --object A=16:0x0
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/215690

define void @driver(ptr %a1, i64 %a2) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %indvars.iv.i = phi i64 [ 0, %entry ], [ %indvars.iv.next.i, %b1 ]
  %v1 = and i64 %indvars.iv.i, 15
  %v2 = getelementptr i8, ptr %a1, i64 %v1
  %v3 = getelementptr i8, ptr %v2, i64 1
  %v4 = and i64 %indvars.iv.i, 7
  %v5 = getelementptr i8, ptr %a1, i64 %v4
  %v6 = load i8, ptr %v5, align 1
  %v7 = add i8 %v6, 1
  store i8 %v7, ptr %v3, align 1
  %indvars.iv.next.i = add i64 %indvars.iv.i, 1
  %exitcond.not.i = icmp eq i64 %indvars.iv.next.i, %a2
  br i1 %exitcond.not.i, label %kernel.exit, label %b1

kernel.exit:                                      ; preds = %b1
  ret void
}
