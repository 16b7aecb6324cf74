; pipeline: cgscc(inline)
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=64+2:0x0
; affects: 22 23
; report: no report found

define void @helper.2(ptr %a1) {
entry:
  call void @llvm.memcpy.p0.p0.i64(ptr null, ptr align 8 %a1, i64 0, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @f(ptr %a1) {
entry:
  call void @helper.2(ptr dereferenceable_or_null(1) %a1)
  ret void
}
