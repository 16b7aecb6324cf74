; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x0,0x0,0x0,0x0,0x0,0x0,0xbff8000000000000,0x0
; codegen: yes
; affects: 16 19 22 23
; report: no report found
; variant-of: riscv-fptoui-spoils-next-lane

target triple = "aarch64-unknown-linux-gnu"

define <33 x i8> @f(<8 x double> %a1) {
entry:
  %v3 = fptoui <8 x double> %a1 to <8 x i33>
  %v4 = bitcast <8 x i33> %v3 to <33 x i8>
  ret <33 x i8> %v4
}
