; mergefunc in LLVM 15 16 19 22: https://github.com/llvm/llvm-project/issues/219664
define ptr @advance_checked(ptr %base, i64 %n) {
entry:
  %k = shl i64 %n, 1
  %q = getelementptr inbounds i32, ptr %base, i64 %k
  ret ptr %q
}

define ptr @advance_wrapping(ptr %base, i64 %n) {
entry:
  %k = shl i64 %n, 1
  %q = getelementptr i32, ptr %base, i64 %k
  ret ptr %q
}
