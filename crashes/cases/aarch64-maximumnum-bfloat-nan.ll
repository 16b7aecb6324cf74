; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x0,0xffa7
; codegen: yes
; affects: 22 23
; report: no report found
; variant-of: aarch64-minimumnum-bfloat-nan

target triple = "aarch64-unknown-linux-gnu"

define <2 x bfloat> @f(<2 x bfloat> %a1) {
entry:
  %v20 = call <2 x bfloat> @llvm.maximumnum.v2bf16(<2 x bfloat> %a1, <2 x bfloat> zeroinitializer)
  ret <2 x bfloat> %v20
}

declare <2 x bfloat> @llvm.maximumnum.v2bf16(<2 x bfloat>, <2 x bfloat>)
