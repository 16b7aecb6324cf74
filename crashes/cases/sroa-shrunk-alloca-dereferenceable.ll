; pipeline: function(sroa)
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 15 16 19 22 23
; report: no report found

define void @f() {
entry:
  %v1 = alloca <{ bfloat, i65, bfloat }>, align 1
  call void @llvm.memmove.p0.p0.i64(ptr dereferenceable(12) %v1, ptr %v1, i64 1, i1 true)
  ret void
}

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
