; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A --object A=1:0x0
; codegen: yes
; llvm-options: -global-isel
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/139601

target triple = "aarch64-unknown-linux-gnu"

define ptr @f(ptr %a1) {
entry:
  %v1 = ptrtoint ptr %a1 to i8
  %v2 = inttoptr i8 %v1 to ptr
  ret ptr %v2
}
