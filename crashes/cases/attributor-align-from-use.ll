; pipeline: attributor
; verdict: miscompile
; impact: theoretical
; input: --entry f A+2 --object A=8:0x0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/224817

define i32 @f(ptr %p) {
entry:
  call void @llvm.memset.p0.i64(ptr align 4 %p, i8 0, i64 0, i1 false)
  %v = load i32, ptr %p, align 1
  ret i32 %v
}
