; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x0,0x0,0xfff468fa39ecb2c3
; codegen: yes
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/66803

target triple = "x86_64-unknown-linux-gnu"

define <3 x double> @f(<3 x double> %a1) {
entry:
  ret <3 x double> %a1
}
