; jump-threading in LLVM 15 16 19 22: https://github.com/llvm/llvm-project/pull/199408
declare void @hit()

define void @dispatch(i1 %direct, i8 %x, i32 %other) {
entry:
  br i1 %direct, label %join, label %calc
calc:
  %y = add nuw i8 %x, 200
  %c = icmp eq i8 %y, 210
  %s = select i1 %c, i32 1, i32 %other
  br label %join
join:
  %k = phi i32 [ %other, %entry ], [ %s, %calc ]
  %f = freeze i32 %k
  %one = icmp eq i32 %k, 1
  %safe = freeze i1 %one
  br i1 %safe, label %a, label %b
a:
  call void @hit()
  ret void
b:
  call void @hit()
  call void @hit()
  ret void
}
