; pipeline: function(loop(loop-interchange))
; verdict: miscompile
; impact: native
; input: --entry kernel A --object A=126:0x3e8
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/issues/202383

define void @kernel(ptr %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b3, %entry
  %v1 = phi i64 [ 0, %entry ], [ %v2, %b3 ]
  %v2 = add i64 %v1, 1
  br label %b2

b2:                                               ; preds = %b2, %b1
  %v3 = phi i64 [ 0, %b1 ], [ %v7, %b2 ]
  %v4 = phi i64 [ 0, %b1 ], [ %v8, %b2 ]
  %v5 = getelementptr [8 x i16], ptr %a1, i64 %v3
  %v6 = getelementptr i16, ptr %v5, i64 %v1
  store i16 0, ptr %v6, align 2
  %v7 = add i64 %v3, 1
  %v8 = add i64 %v4, %v2
  %v9 = icmp ult i64 %v4, 7
  br i1 %v9, label %b2, label %b3

b3:                                               ; preds = %b2
  %v10 = icmp ne i64 %v2, 7
  br i1 %v10, label %b1, label %b4

b4:                                               ; preds = %b3
  ret void
}
