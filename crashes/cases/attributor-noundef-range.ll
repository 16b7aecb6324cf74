; pipeline: attributor
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/88026

define range(i8 0, 16) i8 @f() {
entry:
  ret i8 100
}
