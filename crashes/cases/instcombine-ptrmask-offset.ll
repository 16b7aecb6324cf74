; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f.7 A+64 1 --object A=64+1:0x0
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/197082
; variant-of: gvn-ptrmask-offset

declare ptr @llvm.ptrmask.p0.i64(ptr, i64)

define i8 @f.7(ptr %a1, i8 %a2) {
entry:
  %v1 = getelementptr i8, ptr %a1, i64 -1
  store i8 %a2, ptr %v1, align 1
  %v2 = call ptr @llvm.ptrmask.p0.i64(ptr %a1, i64 -2)
  store i8 0, ptr %v2, align 1
  %v3 = load i8, ptr %v1, align 1
  ret i8 %v3
}
