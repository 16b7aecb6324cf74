; pipeline: function(memcpyopt)
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=1:0x0
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/issues/208092
; variant-of: memcpyopt-call-slot-lowers-align

define void @f(ptr %a1) {
entry:
  %v1 = alloca i16, align 2
  %v2 = alloca i16, align 16
  call void @llvm.memmove.p0.p0.i64(ptr align 16 %v2, ptr %a1, i64 1, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %v1, ptr %a1, i64 1, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %v2, ptr %v1, i64 2, i1 false)
  ret void
}

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
