; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry helper8 0,0,0,0,1,0
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found

target triple = "x86_64-unknown-linux-gnu"

define <6 x i12> @helper8(<6 x i12> %a24) {
entry:
  ret <6 x i12> %a24
}
