; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found
; variant-of: x86-bitcast-constant-uneven-lanes

target triple = "x86_64-unknown-linux-gnu"

define <3 x i64> @f() {
entry:
  %v10 = bitcast <8 x i24> <i24 0, i24 0, i24 0, i24 0, i24 0, i24 0, i24 0, i24 1> to <3 x i64>
  %v11 = add <3 x i64> %v10, <i64 1, i64 0, i64 0>
  ret <3 x i64> %v11
}
