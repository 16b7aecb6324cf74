; pipeline: function(sroa)
; verdict: miscompile
; impact: theoretical
; input: --entry f A --object A=16:0x0,0x0/0x8
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/52971
; variant-of: sroa-subvector-copy-spreads-poison

target datalayout = "i64:64"

define i96 @f(ptr %a1) {
entry:
  %v1 = alloca i96, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr %v1, ptr %a1, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %a1, ptr %v1, i64 1, i1 false)
  %v2 = load i96, ptr %v1, align 8
  ret i96 %v2
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
