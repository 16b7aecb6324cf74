; pipeline: function(dse)
; verdict: miscompile
; impact: concrete
; input: --entry header A --object A=48:0x0
; affects: 15 16 19
; report: https://github.com/llvm/llvm-project/issues/115976

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @header(ptr %rec) {
entry:
  call void @llvm.memset.p0.i64(ptr dereferenceable(48) %rec, i8 0, i64 48, i1 false)
  store i64 0, ptr %rec, align 4
  ret void
}
