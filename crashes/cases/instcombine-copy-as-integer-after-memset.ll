; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f A B 1 --object A=4:0x0 --object B=4:0x0
; affects: 15 16 19 22 23
; report: no report found
; variant-of: instcombine-copy-as-integer

define void @f(ptr %a1, ptr %a2, i32 %a3) {
entry:
  %v1 = ashr exact i32 %a3, 1
  %v2 = trunc i32 %v1 to i8
  call void @llvm.memset.p0.i64(ptr %a2, i8 %v2, i64 1, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr %a1, ptr %a2, i64 4, i1 false)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
