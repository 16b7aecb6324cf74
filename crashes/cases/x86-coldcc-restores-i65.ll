; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry helper20 0x0 0 1
; codegen: yes
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/72321
; variant-of: x86-coldcc-restores-result

target triple = "x86_64-unknown-linux-gnu"

define coldcc i65 @helper20(ptr %p, i8 %a21, i8 %a22) {
entry:
  ret i65 0
}
