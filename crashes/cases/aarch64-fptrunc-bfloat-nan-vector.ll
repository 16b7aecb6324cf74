; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x7fbf9f99,0x0,0x0,0x0,0x0
; codegen: yes
; affects: 19 22 23
; report: no report found
; variant-of: aarch64-fptrunc-bfloat-nan

target triple = "aarch64-unknown-linux-gnu"

define <16 x bfloat> @f(<16 x float> %a1) {
entry:
  %v7 = fadd <16 x float> zeroinitializer, %a1
  %v12 = fptrunc <16 x float> %v7 to <16 x bfloat>
  ret <16 x bfloat> %v12
}
