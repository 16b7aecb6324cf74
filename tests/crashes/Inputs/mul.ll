@g = global i32 4

define i32 @other(i32 %x) {
  %r = xor i32 %x, 5
  ret i32 %r
}

define i32 @f(i32 noundef %x, i32 %y) nounwind {
entry:
  %seven = add i32 3, 4
  %a = add nsw i32 %x, %seven
  %l = load i32, ptr @g, !range !0
  %m = mul nuw i32 %a, %l
  %c = icmp slt i32 %m, %y
  br i1 %c, label %then, label %end
then:
  store i32 %m, ptr @g
  br label %end
end:
  %r = phi i32 [ %m, %entry ], [ %y, %then ]
  ret i32 %r
}

!0 = !{i32 0, i32 100}
