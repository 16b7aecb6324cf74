; pipeline: function(loop(loop-idiom))
; verdict: miscompile
; impact: theoretical
; input: --entry f.7 A --object A=8:0x0
; affects: 22 23
; report: https://github.com/llvm/llvm-project/issues/165382
; variant-of: loop-idiom-crc-step-used-elsewhere

define i64 @f.7(ptr %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i32 [ 0, %entry ], [ %v7, %b1 ]
  %v2 = phi i64 [ 0, %entry ], [ %v6, %b1 ]
  %v3 = shl i64 %v2, 1
  %v4 = icmp slt i64 %v2, 0
  %v5 = xor i64 %v3, 0
  %v6 = select i1 %v4, i64 %v5, i64 %v3
  %v7 = add i32 %v1, 1
  %v8 = icmp ult i32 %v1, 31
  br i1 %v8, label %b1, label %b2

b2:                                               ; preds = %b1
  store i64 %v5, ptr %a1, align 4
  ret i64 %v6
}
