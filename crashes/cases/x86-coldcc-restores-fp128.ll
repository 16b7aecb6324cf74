; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry helper10
; codegen: yes
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/72321
; variant-of: x86-coldcc-restores-result

target triple = "x86_64-unknown-linux-gnu"

define coldcc fp128 @helper10() {
entry:
  ret fp128 0xL00000000000000000000000000000000
}
