; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x0,0xc600
; codegen: yes
; llvm-options: -global-isel
; affects: 22 23
; report: https://github.com/llvm/llvm-project/pull/215567

target triple = "aarch64-unknown-linux-gnu"

define <2 x i127> @f(<2 x half> %a1) {
entry:
  %v2 = call <2 x i127> @llvm.fptosi.sat.v2i127.v2f16(<2 x half> %a1)
  ret <2 x i127> %v2
}

declare <2 x i127> @llvm.fptosi.sat.v2i127.v2f16(<2 x half>)
