; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0xffb1,0x0
; codegen: yes
; affects: 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define <2 x bfloat> @f(<2 x bfloat> %a1) {
entry:
  %v9 = call <2 x bfloat> @llvm.minimumnum.v2bf16(<2 x bfloat> %a1, <2 x bfloat> zeroinitializer)
  ret <2 x bfloat> %v9
}

declare <2 x bfloat> @llvm.minimumnum.v2bf16(<2 x bfloat>, <2 x bfloat>)
