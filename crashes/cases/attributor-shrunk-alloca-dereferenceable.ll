; pipeline: attributor
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 19 22 23
; report: no report found

define void @f() {
entry:
  %slot = alloca [2 x i32], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr dereferenceable(8) %slot, ptr null, i64 0, i1 false)
  ret void
}
