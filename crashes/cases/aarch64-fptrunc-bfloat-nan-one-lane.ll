; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0xffffdfef
; codegen: yes
; affects: 19 22 23
; report: no report found
; variant-of: aarch64-fptrunc-bfloat-nan

target triple = "aarch64-unknown-linux-gnu"

define <1 x bfloat> @f(<1 x float> %a1) {
entry:
  %v2 = fadd <1 x float> %a1, zeroinitializer
  %v3 = fptrunc <1 x float> %v2 to <1 x bfloat>
  ret <1 x bfloat> %v3
}
