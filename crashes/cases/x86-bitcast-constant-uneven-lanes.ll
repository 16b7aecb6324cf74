; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found

target triple = "x86_64-unknown-linux-gnu"

define <8 x i12> @f() {
entry:
  %v11 = bitcast <6 x i16> <i16 1, i16 1, i16 0, i16 0, i16 0, i16 0> to <8 x i12>
  ret <8 x i12> %v11
}
