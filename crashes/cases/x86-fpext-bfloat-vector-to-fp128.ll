; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x0,0x0
; codegen: yes
; affects: 19 22 23
; report: no report found

target triple = "x86_64-unknown-linux-gnu"

define <2 x fp128> @f(<2 x bfloat> %a1) {
entry:
  %v2 = fpext <2 x bfloat> %a1 to <2 x fp128>
  ret <2 x fp128> %v2
}
