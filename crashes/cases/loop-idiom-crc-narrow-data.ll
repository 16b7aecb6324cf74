; pipeline: function(loop(loop-idiom))
; verdict: miscompile
; impact: concrete
; input: --entry f.4
; affects: 22
; report: https://github.com/llvm/llvm-project/pull/207231

define i16 @f.4() {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i8 [ 0, %entry ], [ %v10, %b1 ]
  %v2 = phi i32 [ 0, %entry ], [ %v11, %b1 ]
  %v3 = phi i16 [ 0, %entry ], [ %v9, %b1 ]
  %v4 = shl i16 %v3, 1
  %v5 = trunc i16 %v3 to i8
  %v6 = xor i8 %v1, %v5
  %v7 = icmp slt i8 %v6, 0
  %v8 = xor i16 %v4, 0
  %v9 = select i1 %v7, i16 %v8, i16 %v4
  %v10 = shl i8 %v1, 1
  %v11 = add i32 %v2, 1
  %v12 = icmp ult i32 %v2, 7
  br i1 %v12, label %b1, label %b2

b2:                                               ; preds = %b1
  ret i16 %v9
}
