; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: concrete
; input: --entry driver A --object A=256:0x7ff
; affects: 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/223668

define void @kernel(i64 %a1, ptr %a2, ptr %a3) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i64 [ 0, %entry ], [ %v8, %b1 ]
  %v2 = icmp ne i64 %a1, 0
  %v3 = select i1 %v2, i64 1, i64 -2305843009213693952
  %v4 = add i64 %v1, %v3
  %v5 = getelementptr i16, ptr %a2, i64 %v4
  %v6 = getelementptr i16, ptr %a3, i64 %v1
  %v7 = load i16, ptr %v6, align 2
  store i16 %v7, ptr %v5, align 2
  %v8 = add i64 %v1, 1
  %v9 = icmp slt i64 %v8, %a1
  br i1 %v9, label %b1, label %b2

b2:                                               ; preds = %b1
  ret void
}

define void @driver(ptr %a1) {
entry:
  call void @kernel(i64 86, ptr %a1, ptr %a1)
  ret void
}
