; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found
; variant-of: x86-bitcast-constant-uneven-lanes

target triple = "aarch64-unknown-linux-gnu"

define <8 x i24> @f() {
entry:
  %v9 = bitcast <12 x i16> <i16 1, i16 1, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0> to <8 x i24>
  ret <8 x i24> %v9
}
