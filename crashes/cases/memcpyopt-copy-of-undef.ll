; pipeline: function(memcpyopt)
; verdict: miscompile
; impact: theoretical
; input: --entry f A --object A=1:0x0/0x1
; affects: 15 16 19 22 23
; report: no report found

define void @f(ptr %a1) {
entry:
  %v1 = alloca [3 x i8], align 1
  call void @llvm.memcpy.p0.p0.i64(ptr %a1, ptr %v1, i64 1, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
