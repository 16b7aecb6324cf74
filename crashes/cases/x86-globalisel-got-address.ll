; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f
; codegen: yes
; llvm-options: -global-isel
; affects: 22
; report: https://github.com/llvm/llvm-project/pull/170038

target triple = "x86_64-unknown-linux-gnu"

@out.1 = global i8 0

define void @f() {
entry:
  store i8 0, ptr @out.1, align 1
  ret void
}
