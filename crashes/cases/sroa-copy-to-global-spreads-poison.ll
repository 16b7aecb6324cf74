; pipeline: function(sroa)
; verdict: miscompile
; impact: theoretical
; input: --entry f 1 --global g=0x0/0xf
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/52971
; variant-of: sroa-subvector-copy-spreads-poison

@g = global [8 x i64] zeroinitializer

define void @f(i64 %a1) {
entry:
  %v1 = alloca i64, align 4
  store i64 0, ptr %v1, align 4
  call void @llvm.memmove.p0.p0.i64(ptr %v1, ptr @g, i64 %a1, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr @g, ptr %v1, i64 8, i1 false)
  ret void
}

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
