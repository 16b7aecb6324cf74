; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x0 0 0 0 0
; codegen: yes
; llvm-options: -global-isel
; affects: 15 16 19 22 23
; report: no report found

target triple = "x86_64-unknown-linux-gnu"

define win64cc i8 @f(ptr %p, i8 %a1, i8 %a2, i8 %a4, i8 %a14) {
entry:
  ret i8 %a14
}
