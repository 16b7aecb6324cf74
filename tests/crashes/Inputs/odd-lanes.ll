; LLVM 22 folds the load to a vector with too few lanes.
define void @f(ptr %a1) {
entry:
  %v1 = alloca <{ <8 x i3>, i8 }>, align 1
  store <8 x i3> zeroinitializer, ptr %a1, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %v1, ptr %a1, i64 1, i1 false)
  %v2 = load <8 x i3>, ptr %v1, align 4
  call void @use(<8 x i3> %v2)
  ret void
}
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @use(<8 x i3>)
