; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry helper85
; codegen: yes
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/72321
; variant-of: x86-coldcc-restores-result

target triple = "x86_64-unknown-linux-gnu"

define coldcc <1 x half> @helper85() {
entry:
  ret <1 x half> zeroinitializer
}
