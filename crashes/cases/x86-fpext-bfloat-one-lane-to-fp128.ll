; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x3f00
; codegen: yes
; affects: 19 22 23
; report: no report found
; variant-of: x86-fpext-bfloat-vector-to-fp128

target triple = "x86_64-unknown-linux-gnu"

define <1 x fp128> @f(<1 x bfloat> %a1) {
entry:
  %v3 = fpext <1 x bfloat> %a1 to <1 x fp128>
  ret <1 x fp128> %v3
}
