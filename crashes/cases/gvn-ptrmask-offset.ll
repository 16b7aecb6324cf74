; pipeline: function(gvn)
; verdict: miscompile
; impact: native
; input: --entry f A --object A=4:0x4f8f803
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/197082

declare ptr @llvm.ptrmask.p0.i64(ptr, i64)

define i8 @f(ptr %a1) {
entry:
  %v1 = getelementptr i8, ptr %a1, i64 1
  %v2 = call ptr @llvm.ptrmask.p0.i64(ptr %v1, i64 -8)
  store i8 0, ptr %v1, align 1
  %v3 = load i8, ptr %v2, align 1
  ret i8 %v3
}
