; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x0,0x8075,0x0,0xa029,0x0
; codegen: yes
; affects: 19 22
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define <5 x bfloat> @f(<5 x bfloat> %a1) {
entry:
  %v12 = fdiv <5 x bfloat> %a1, <bfloat 0xR0000, bfloat 0xR4000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000>
  ret <5 x bfloat> %v12
}
