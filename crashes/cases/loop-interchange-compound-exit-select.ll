; pipeline: function(loop(loop-interchange))
; verdict: miscompile
; impact: native
; input: --entry kernel --global array=0x0,0x0,0x1b
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/issues/202220
; variant-of: loop-interchange-compound-exit

@array = global [224 x i64] zeroinitializer

define void @kernel() {
entry:
  br label %b1

b1:                                               ; preds = %b3, %entry
  %v1 = phi i64 [ 1, %entry ], [ %v11, %b3 ]
  br label %b2

b2:                                               ; preds = %b2, %b1
  %v2 = phi i64 [ 0, %b1 ], [ %v8, %b2 ]
  %v3 = mul i64 %v1, 32
  %v4 = add i64 %v3, %v2
  %v5 = getelementptr i64, ptr @array, i64 %v4
  %v6 = getelementptr i64, ptr @array, i64 %v2
  %v7 = load i64, ptr %v6, align 4
  store i64 %v7, ptr %v5, align 4
  %v8 = add i64 %v2, 1
  %v9 = icmp uge i64 %v8, %v1
  %v10 = select i1 false, i1 true, i1 %v9
  br i1 %v10, label %b3, label %b2

b3:                                               ; preds = %b2
  %v11 = add i64 %v1, 1
  %v12 = icmp uge i64 %v11, 7
  br i1 %v12, label %b4, label %b1

b4:                                               ; preds = %b3
  ret void
}
