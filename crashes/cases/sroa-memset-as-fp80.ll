; pipeline: function(sroa)
; verdict: miscompile
; impact: native
; input: --entry f A --object A=16:0x0
; affects: 15 16 19 22 23
; report: no report found

define x86_fp80 @f(ptr %a1) {
entry:
  %v1 = alloca [4 x x86_fp80], align 16
  %v2 = alloca [54 x i8], align 1
  call void @llvm.memset.p0.i64(ptr %v2, i8 1, i64 54, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %v1, ptr %v2, i64 22, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %a1, ptr %v1, i64 16, i1 false)
  %v3 = load x86_fp80, ptr %v1, align 16
  ret x86_fp80 %v3
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
