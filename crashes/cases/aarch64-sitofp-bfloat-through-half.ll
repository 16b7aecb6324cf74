; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0,0,0,0,0,-4294967295
; codegen: yes
; affects: 19 22
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define <6 x bfloat> @f(<6 x i33> %a1) {
entry:
  %v6 = sitofp <6 x i33> %a1 to <6 x bfloat>
  ret <6 x bfloat> %v6
}
