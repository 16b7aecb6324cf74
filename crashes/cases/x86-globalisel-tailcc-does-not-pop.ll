; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f
; codegen: yes
; llvm-options: -global-isel
; affects: 15 16 19 22 23
; report: no report found

target triple = "x86_64-unknown-linux-gnu"

define tailcc i64 @f() {
entry:
  ret i64 0
}
