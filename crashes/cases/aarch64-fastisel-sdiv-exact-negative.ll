; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 1
; codegen: yes
; llvm-options: -fast-isel
; affects: 15 16 19 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define i64 @f(i64 %a1) {
entry:
  %v1 = sdiv exact i64 %a1, -1
  ret i64 %v1
}
