; pipeline: function(loop(loop-idiom))
; verdict: miscompile
; impact: native
; input: --entry f.3 A --object A=4:0x0
; affects: 22 23
; report: https://github.com/llvm/llvm-project/issues/165382

define i16 @f.3(ptr %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i32 [ 0, %entry ], [ %v10, %b1 ]
  %v2 = phi i16 [ 0, %entry ], [ %v8, %b1 ]
  %v3 = phi i16 [ 0, %entry ], [ %v9, %b1 ]
  %v4 = shl i16 %v2, 1
  %v5 = xor i16 %v3, %v2
  %v6 = icmp slt i16 %v5, 0
  %v7 = xor i16 %v4, 0
  %v8 = select i1 %v6, i16 %v7, i16 %v4
  %v9 = shl i16 %v3, 1
  %v10 = add i32 %v1, 1
  %v11 = icmp ult i32 %v1, 7
  br i1 %v11, label %b1, label %b2

b2:                                               ; preds = %b1
  store i32 %v10, ptr %a1, align 4
  ret i16 %v8
}
