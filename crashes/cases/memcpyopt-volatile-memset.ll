; pipeline: function(memcpyopt)
; verdict: miscompile
; impact: concrete
; input: --entry f A B --object A=32:0x0 --object B=1:0x0
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/200100

define void @f(ptr byval({ <2 x i64>, i64, ptr }) %a1, ptr %a2) {
entry:
  call void @llvm.memset.p0.i64(ptr %a2, i8 0, i64 1, i1 true)
  call void @llvm.memcpy.p0.p0.i64(ptr %a2, ptr %a1, i64 1, i1 false)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
