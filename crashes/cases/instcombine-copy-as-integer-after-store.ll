; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f -1 A B --object A=4:0x0 --object B=4:0x0
; affects: 15 16 19 22 23
; report: no report found
; variant-of: instcombine-copy-as-integer

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

define void @f(i16 %a1, ptr %a2, ptr %a3) {
entry:
  %v1 = add nuw i16 %a1, %a1
  store i16 %v1, ptr %a2, align 2
  call void @llvm.memmove.p0.p0.i64(ptr %a3, ptr %a2, i64 4, i1 false)
  ret void
}
