; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: native
; input: --entry kernel 19
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/215690
; variant-of: loop-load-elim-wrapping-index

@array = global [4 x i8] zeroinitializer
@array.2 = global [159 x i8] zeroinitializer

define void @kernel(i16 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i16 [ 1, %entry ], [ %v8, %b1 ]
  %v2 = sext i16 %v1 to i64
  %v3 = and i64 %v2, 3
  %v4 = getelementptr i8, ptr @array, i64 %v3
  %v5 = zext i16 %v1 to i64
  %v6 = getelementptr i8, ptr @array.2, i64 %v5
  %v7 = load i8, ptr %v6, align 1
  store i8 %v7, ptr %v4, align 1
  %v8 = add i16 %v1, 1
  %v9 = icmp eq i16 %v8, %a1
  br i1 %v9, label %b2, label %b1

b2:                                               ; preds = %b1
  ret void
}
