define void @add(ptr noalias %a, ptr noalias %b) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %b, i64 %i
  %to = getelementptr i32, ptr %a, i64 %i
  %x = load i32, ptr %from
  %y = add i32 %x, 1
  store i32 %y, ptr %to
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, 128
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

define i64 @read(ptr %p) {
  %x = load i64, ptr %p
  ret i64 %x
}
