; dse in LLVM 15 16 19: https://github.com/llvm/llvm-project/issues/115976
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @header(ptr %rec, i64 %id) {
entry:
  call void @llvm.memset.p0.i64(ptr align 8 dereferenceable(48) %rec, i8 -1, i64 48, i1 false)
  store i64 %id, ptr %rec, align 8
  ret void
}
