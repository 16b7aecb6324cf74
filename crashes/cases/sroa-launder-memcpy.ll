; pipeline: function(sroa)
; verdict: miscompile
; impact: native
; input: --entry copyin A --object A=1:0x0
; affects: 19
; report: https://github.com/llvm/llvm-project/issues/105537

declare ptr @llvm.launder.invariant.group.p0(ptr)

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @copyin(ptr %from) {
entry:
  %pair = alloca { i32, i32 }, align 4
  %fresh = call ptr @llvm.launder.invariant.group.p0(ptr %pair)
  call void @llvm.memcpy.p0.p0.i64(ptr %fresh, ptr %from, i64 1, i1 false)
  ret void
}
