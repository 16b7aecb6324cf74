; pipeline: function(sroa)
; verdict: miscompile
; impact: theoretical
; input: --entry helper A --object A=4:0x0/0x4
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/52971
; variant-of: sroa-subvector-copy-spreads-poison

define void @helper(ptr %a1) {
entry:
  %v1 = alloca float, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %v1, ptr %a1, i64 4, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr %a1, ptr %v1, i64 1, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
