; pipeline: function(loop(loop-interchange))
; verdict: crash
; affects: 15 16 19 22
; report: no report found

define void @kernel(i64 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b5, %entry
  %v1 = phi i32 [ 0, %entry ], [ %v12, %b5 ]
  br i1 false, label %b2, label %b5

b2:                                               ; preds = %b4, %b1
  %v2 = phi i32 [ %v9, %b4 ], [ 0, %b1 ]
  br label %b3

b3:                                               ; preds = %b3, %b2
  %v3 = phi i64 [ 0, %b2 ], [ %v4, %b3 ]
  %v4 = add i64 %v3, %a1
  br i1 false, label %b3, label %b4

b4:                                               ; preds = %b3
  %v5 = zext i32 %v2 to i64
  %v6 = sext i32 %v1 to i64
  %v7 = getelementptr [3 x i8], ptr null, i64 %v5
  %v8 = getelementptr i8, ptr %v7, i64 %v6
  %v9 = add i32 %v2, 1
  %v10 = sext i32 %v9 to i64
  %v11 = icmp eq i64 %v10, 0
  br i1 %v11, label %b5, label %b2

b5:                                               ; preds = %b4, %b1
  %v12 = add i32 %v1, 1
  %v13 = icmp eq i32 %v12, 3
  br i1 %v13, label %b6, label %b1

b6:                                               ; preds = %b5
  ret void
}
