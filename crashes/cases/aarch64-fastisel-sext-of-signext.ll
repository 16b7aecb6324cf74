; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f -1
; codegen: yes
; llvm-options: -fast-isel
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/205830

target triple = "aarch64-unknown-linux-gnu"

define i64 @f(i32 signext %a8) {
entry:
  %v16 = sext i32 %a8 to i64
  ret i64 %v16
}
