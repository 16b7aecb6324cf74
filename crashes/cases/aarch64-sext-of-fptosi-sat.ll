; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x0,0x0,0x0,0x0,0x0,0x40c0
; codegen: yes
; affects: 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define <6 x i8> @f(<6 x bfloat> %a1) {
entry:
  %v2 = call <6 x i8> @llvm.fptosi.sat.v6i8.v6bf16(<6 x bfloat> %a1)
  %v3 = trunc <6 x i8> %v2 to <6 x i1>
  %v4 = sext <6 x i1> %v3 to <6 x i8>
  ret <6 x i8> %v4
}

declare <6 x i8> @llvm.fptosi.sat.v6i8.v6bf16(<6 x bfloat>)
