; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found
; variant-of: x86-bitcast-constant-uneven-lanes

target triple = "x86_64-unknown-linux-gnu"

define <4 x i128> @f() {
entry:
  %v19 = bitcast <18 x i16> <i16 0, i16 0, i16 0, i16 0, i16 0, i16 1, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0> to <4 x i72>
  %v23 = sext <4 x i72> %v19 to <4 x i128>
  ret <4 x i128> %v23
}
