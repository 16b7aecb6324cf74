; pipeline: function(memcpyopt)
; verdict: miscompile
; impact: native
; input: --entry f A --object A=8:0x500000000
; affects: 22
; report: https://github.com/llvm/llvm-project/pull/206451

define void @f(ptr %a1) {
entry:
  call void @llvm.memset.p0.i64(ptr %a1, i8 0, i64 4, i1 false)
  %v1 = getelementptr i8, ptr %a1, i64 1
  call void @llvm.memmove.p0.p0.i64(ptr %a1, ptr %v1, i64 4, i1 false)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
