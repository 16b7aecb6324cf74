; pipeline: function(memcpyopt)
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/issues/208092

define void @f() {
entry:
  %v1 = alloca [8 x i16], align 4
  %v2 = alloca [8 x i16], align 2
  store [8 x i16] [i16 -2048, i16 -1, i16 -1, i16 -2, i16 1, i16 32767, i16 4, i16 -30976], ptr %v1, align 4
  call void @llvm.memset.p0.i64(ptr %v2, i8 0, i64 1, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %v1, ptr %v2, i64 16, i1 false)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
