; sroa in LLVM 19: https://github.com/llvm/llvm-project/issues/105537
declare ptr @llvm.launder.invariant.group.p0(ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @copyin(ptr %from) {
entry:
  %pair = alloca { i32, i32 }
  %fresh = call ptr @llvm.launder.invariant.group.p0(ptr %pair)
  call void @llvm.memcpy.p0.p0.i64(ptr %fresh, ptr %from, i64 8, i1 false)
  ret void
}
