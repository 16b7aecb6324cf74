; pipeline: mergefunc
; verdict: miscompile
; impact: native
; input: --entry b_variadic function --world 0
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/blob/main/llvm/test/Transforms/MergeFunc/call-function-type.ll

define void @a_fixed(ptr %f) {
entry:
  %r = call i32 %f(i32 0, i32 0)
  ret void
}

define void @b_variadic(ptr %f) {
entry:
  %r = call i32 (i32, ...) %f(i32 0, i32 0)
  ret void
}
