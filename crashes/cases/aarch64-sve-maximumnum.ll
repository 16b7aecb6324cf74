; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 22
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define <vscale x 2 x float> @f(<vscale x 2 x float> %a1) #0 {
entry:
  %v13 = call <vscale x 2 x float> @llvm.maximumnum.nxv2f32(<vscale x 2 x float> zeroinitializer, <vscale x 2 x float> %a1)
  ret <vscale x 2 x float> %v13
}

declare <vscale x 2 x float> @llvm.maximumnum.nxv2f32(<vscale x 2 x float>, <vscale x 2 x float>)

attributes #0 = { "target-cpu"="neoverse-v1" }
