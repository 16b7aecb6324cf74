; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f
; codegen: yes
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/72321

target triple = "x86_64-unknown-linux-gnu"

define coldcc <2 x i64> @f() {
entry:
  ret <2 x i64> zeroinitializer
}
