; pipeline: function(sroa)
; verdict: miscompile
; impact: native
; input: --entry f A --object A=16:0x200000000
; affects: 19 22 23
; report: no report found
; variant-of: sroa-drops-memcpy-odd-vector

define void @f(ptr %a1) {
entry:
  %v1 = alloca <4 x i17>, align 16
  store <4 x i17> zeroinitializer, ptr %v1, align 16
  call void @llvm.memcpy.p0.p0.i64(ptr %a1, ptr %v1, i64 16, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
