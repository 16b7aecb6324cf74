; pipeline: function(memcpyopt)
; verdict: hang
; affects: 15 16
; report: https://github.com/llvm/llvm-project/issues/98610

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @pad(ptr %dst, i64 %n) {
entry:
  %len = add i64 0, 0
  call void @llvm.memset.p0.i64(ptr %dst, i8 0, i64 %n, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %dst, ptr null, i64 %len, i1 false)
  ret void
}
