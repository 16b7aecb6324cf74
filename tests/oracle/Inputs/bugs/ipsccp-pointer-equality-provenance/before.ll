; ipsccp in LLVM 15 16 19 22: https://github.com/llvm/llvm-project/pull/160083
@left = global [4 x i8] zeroinitializer
@right = global [4 x i8] zeroinitializer

define i8 @peek(i64 %off) {
entry:
  %p = getelementptr i8, ptr @right, i64 %off
  %same = icmp eq ptr %p, @left
  br i1 %same, label %hit, label %miss
hit:
  %back = sub i64 0, %off
  %home = getelementptr i8, ptr %p, i64 %back
  %v = load i8, ptr %home
  ret i8 %v
miss:
  ret i8 1
}

define i8 @probe() {
entry:
  %l = ptrtoint ptr @left to i64
  %r = ptrtoint ptr @right to i64
  %d = sub i64 %l, %r
  %v = call i8 @peek(i64 %d)
  ret i8 %v
}
