; simplifycfg in LLVM 15 16: https://github.com/llvm/llvm-project/issues/89672
define void @mark(ptr %p, i1 %aligned, i32 %v) {
entry:
  store i32 17, ptr %p, align 1
  br i1 %aligned, label %fast, label %out
fast:
  store i32 %v, ptr %p, align 8
  br label %out
out:
  ret void
}
