; pipeline: function(instcombine)
; verdict: miscompile
; impact: theoretical
; input: --entry f A B --object A=64:0x0/0xf --object B=8:0x0
; affects: 15 16 19 22 23
; report: no report found

define void @f(ptr %from, ptr %to) {
entry:
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 8, i1 false)
  ret void
}
