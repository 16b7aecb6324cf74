; instcombine in LLVM 15 16 19: https://github.com/llvm/llvm-project/issues/115574
define i8 @prefer(ptr %mine, ptr %other, i64 %gap) {
entry:
  %stray = getelementptr i8, ptr %other, i64 %gap
  %same = icmp eq ptr %mine, %stray
  %p = select i1 %same, ptr %mine, ptr %stray
  %v = load i8, ptr %p
  ret i8 %v
}
