; pipeline: function(loop-fusion)
; verdict: miscompile
; impact: native
; input: --entry kernel A -1 --object A=1:0x4000003
; affects: 16 19 22
; report: https://github.com/llvm/llvm-project/issues/191238

define void @kernel(ptr %a1, i8 %a2) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i64 [ 0, %entry ], [ %v4, %b1 ]
  %v2 = load i8, ptr %a1, align 1
  %v3 = add i8 %v2, %a2
  store i8 %v3, ptr %a1, align 1
  %v4 = add i64 %v1, 1
  %v5 = icmp slt i64 %v4, 7
  br i1 %v5, label %b1, label %b2

b2:                                               ; preds = %b2, %b1
  %v6 = phi i64 [ 0, %b1 ], [ %v9, %b2 ]
  %v7 = load i8, ptr %a1, align 1
  %v8 = call i8 @llvm.smin.i8(i8 %v7, i8 0)
  store i8 %v8, ptr %a1, align 1
  %v9 = add i64 %v6, 1
  %v10 = icmp sge i64 %v9, 7
  br i1 %v10, label %b3, label %b2

b3:                                               ; preds = %b2
  ret void
}

declare i8 @llvm.smin.i8(i8, i8)
