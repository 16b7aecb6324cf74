; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0,1,0,0,0,0,0,0
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found
; variant-of: x86-bitcast-constant-uneven-lanes

target triple = "x86_64-unknown-linux-gnu"

define <8 x i24> @f(<8 x i1> %a1) {
entry:
  %v9 = bitcast <12 x i16> <i16 0, i16 1, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0> to <8 x i24>
  %v11 = select <8 x i1> %a1, <8 x i24> %v9, <8 x i24> zeroinitializer
  ret <8 x i24> %v11
}
