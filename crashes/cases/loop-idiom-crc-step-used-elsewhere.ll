; pipeline: function(loop(loop-idiom))
; verdict: miscompile
; impact: theoretical
; input: --entry f.1 A --object A=1:0x0
; affects: 22 23
; report: https://github.com/llvm/llvm-project/issues/165382

define i64 @f.1(ptr %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i32 [ 0, %entry ], [ %v11, %b1 ]
  %v2 = phi i64 [ 0, %entry ], [ %v9, %b1 ]
  %v3 = phi i64 [ 0, %entry ], [ %v10, %b1 ]
  %v4 = lshr i64 %v2, 1
  %v5 = xor i64 %v3, %v2
  %v6 = and i64 %v5, 1
  %v7 = icmp eq i64 %v6, 0
  %v8 = xor i64 %v4, 0
  %v9 = select i1 %v7, i64 %v4, i64 %v8
  %v10 = lshr i64 %v3, 1
  %v11 = add i32 %v1, 1
  %v12 = icmp ult i32 %v1, 7
  br i1 %v12, label %b1, label %b2

b2:                                               ; preds = %b1
  store i1 %v7, ptr %a1, align 1
  ret i64 %v9
}
