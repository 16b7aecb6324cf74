; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f
; codegen: yes
; llvm-options: -global-isel
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/48789

target triple = "x86_64-unknown-linux-gnu"

define preserve_mostcc i64 @f() {
entry:
  ret i64 1
}
