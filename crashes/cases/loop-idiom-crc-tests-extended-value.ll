; pipeline: function(loop(loop-idiom))
; verdict: miscompile
; impact: native
; input: --entry f.4 -1
; affects: 22 23
; report: no report found
; variant-of: loop-idiom-crc-tests-low-byte

define i16 @f.4(i16 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i16 [ %a1, %entry ], [ %v9, %b1 ]
  %v2 = phi i32 [ 0, %entry ], [ %v11, %b1 ]
  %v3 = phi i32 [ 0, %entry ], [ %v10, %b1 ]
  %v4 = shl i16 %v1, 1
  %v5 = zext i16 %v1 to i32
  %v6 = xor i32 %v5, %v3
  %v7 = icmp slt i32 %v6, 0
  %v8 = xor i16 %v4, 1
  %v9 = select i1 %v7, i16 %v8, i16 %v4
  %v10 = shl i32 %v3, 1
  %v11 = add i32 %v2, 1
  %v12 = icmp ult i32 %v11, 8
  br i1 %v12, label %b1, label %b2

b2:                                               ; preds = %b1
  ret i16 %v9
}
