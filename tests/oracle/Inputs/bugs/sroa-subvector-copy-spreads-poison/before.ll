; sroa in LLVM 15 16 19 22: https://github.com/llvm/llvm-project/issues/52971
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @lanes(ptr %io) {
entry:
  %buf = alloca <4 x i16>
  store <4 x i16> zeroinitializer, ptr %buf
  %l1 = getelementptr i16, ptr %buf, i64 1
  call void @llvm.memcpy.p0.p0.i64(ptr %l1, ptr %io, i64 2, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %io, ptr %buf, i64 4, i1 false)
  %all = load <4 x i16>, ptr %buf
  ret void
}
