; pipeline: function(loop(loop-idiom))
; verdict: miscompile
; impact: theoretical
; input: --entry f.1 poison
; affects: 22 23
; report: no report found
; variant-of: loop-idiom-crc-poison-index

define i128 @f.1(i128 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i32 [ 0, %entry ], [ %v7, %b1 ]
  %v2 = phi i128 [ %a1, %entry ], [ %v6, %b1 ]
  %v3 = shl i128 %v2, 1
  %v4 = icmp slt i128 %v2, 0
  %v5 = xor i128 %v3, 0
  %v6 = select i1 %v4, i128 %v5, i128 %v3
  %v7 = add i32 %v1, 1
  %v8 = icmp ult i32 %v1, 63
  br i1 %v8, label %b1, label %b2

b2:                                               ; preds = %b1
  ret i128 %v6
}
