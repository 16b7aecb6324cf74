; pipeline: function(loop(loop-idiom))
; verdict: miscompile
; impact: theoretical
; input: --entry f.3 poison
; affects: 22 23
; report: no report found

define i64 @f.3(i32 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i32 [ %a1, %entry ], [ %v11, %b1 ]
  %v2 = phi i32 [ 0, %entry ], [ %v12, %b1 ]
  %v3 = phi i64 [ 0, %entry ], [ %v10, %b1 ]
  %v4 = lshr i64 %v3, 1
  %v5 = zext i32 %v1 to i64
  %v6 = xor i64 %v3, %v5
  %v7 = and i64 %v6, 1
  %v8 = icmp eq i64 %v7, 0
  %v9 = xor i64 %v4, 0
  %v10 = select i1 %v8, i64 %v4, i64 %v9
  %v11 = lshr i32 %v1, 1
  %v12 = add i32 %v2, 1
  %v13 = icmp ult i32 %v2, 31
  br i1 %v13, label %b1, label %b2

b2:                                               ; preds = %b1
  ret i64 %v10
}
