; pipeline: function(loop(loop-interchange))
; verdict: miscompile
; impact: native
; input: --entry kernel A --object A=16:0x1000100000000
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/issues/202089

define i16 @kernel(ptr %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b3, %entry
  %v1 = phi i16 [ 0, %entry ], [ %v13, %b3 ]
  %v2 = phi i64 [ 0, %entry ], [ %v15, %b3 ]
  %v3 = trunc i64 %v2 to i16
  br label %b2

b2:                                               ; preds = %b2, %b1
  %v4 = phi i16 [ %v1, %b1 ], [ %v13, %b2 ]
  %v5 = phi i32 [ 0, %b1 ], [ %v14, %b2 ]
  %v6 = sext i32 %v5 to i64
  %v7 = icmp slt i64 %v6, 1
  %v8 = zext i32 %v5 to i64
  %v9 = getelementptr [3 x i16], ptr %a1, i64 %v8
  %v10 = getelementptr i16, ptr %v9, i64 %v2
  %v11 = load i16, ptr %v10, align 2
  %v12 = icmp ne i16 %v11, 0
  %v13 = select i1 %v12, i16 %v3, i16 %v4
  %v14 = add i32 %v5, 1
  br i1 %v7, label %b2, label %b3

b3:                                               ; preds = %b2
  %v15 = add i64 %v2, 1
  %v16 = icmp uge i64 %v15, 3
  br i1 %v16, label %b4, label %b1

b4:                                               ; preds = %b3
  ret i16 %v13
}
