; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f
; codegen: yes
; affects: 16 19 22 23
; report: no report found
; variant-of: x86-bitcast-bfloat-to-mask

target triple = "x86_64-unknown-linux-gnu"

define <16 x i1> @f() {
entry:
  %v4 = bitcast bfloat 0xR3F80 to half
  %v24 = bitcast half %v4 to <16 x i1>
  ret <16 x i1> %v24
}
