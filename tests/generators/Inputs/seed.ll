@table = constant [4 x i16] [i16 3, i16 1, i16 4, i16 1]

declare void @note(i32)

define i32 @sum(ptr %p, i32 %n) {
entry:
  %count = and i32 %n, 3
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %total = phi i32 [ 0, %entry ], [ %more, %latch ]
  %at = getelementptr i16, ptr @table, i32 %i
  %item = load i16, ptr %at
  %wide = zext i16 %item to i32
  %odd = trunc i32 %i to i1
  br i1 %odd, label %noisy, label %latch

noisy:
  call void @note(i32 %wide)
  br label %latch

latch:
  %more = add i32 %total, %wide
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %count
  br i1 %again, label %loop, label %done

done:
  store i32 %more, ptr %p
  ret i32 %total
}
