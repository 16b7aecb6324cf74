; pipeline: function(loop(loop-interchange))
; verdict: miscompile
; impact: native
; input: --entry kernel --global array.1=0x40004
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/203104

@array = global [18 x i16] zeroinitializer
@array.1 = global [29 x i16] zeroinitializer

define void @kernel() {
entry:
  br label %b1

b1:                                               ; preds = %b3, %entry
  %v1 = phi i16 [ 0, %entry ], [ %v9, %b3 ]
  %v2 = phi i64 [ 0, %entry ], [ %v12, %b3 ]
  br label %b2

b2:                                               ; preds = %b2, %b1
  %v3 = phi i16 [ %v1, %b1 ], [ %v9, %b2 ]
  %v4 = phi i64 [ 0, %b1 ], [ %v10, %b2 ]
  %v5 = getelementptr [5 x i16], ptr @array, i64 %v2
  %v6 = getelementptr i16, ptr %v5, i64 %v4
  store i16 %v1, ptr %v6, align 2
  %v7 = getelementptr [6 x i16], ptr @array.1, i64 %v4
  %v8 = load i16, ptr %v7, align 2
  %v9 = add i16 %v3, %v8
  %v10 = add i64 %v4, 1
  %v11 = icmp slt i64 %v10, 3
  br i1 %v11, label %b2, label %b3

b3:                                               ; preds = %b2
  %v12 = add i64 %v2, 1
  %v13 = icmp sge i64 %v12, 4
  br i1 %v13, label %b4, label %b1

b4:                                               ; preds = %b3
  ret void
}
