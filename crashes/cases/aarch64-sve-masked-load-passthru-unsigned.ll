; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0 --vscale 4
; codegen: yes
; affects: 22 23
; report: no report found
; variant-of: aarch64-sve-masked-load-passthru

target triple = "aarch64-unknown-linux-gnu"

define <vscale x 4 x float> @f(<vscale x 4 x i1> %a1, <vscale x 4 x i1> %a2) #0 {
entry:
  %v2 = sext <vscale x 4 x i1> %a1 to <vscale x 4 x i16>
  %v8 = call <vscale x 4 x i16> @llvm.masked.load.nxv4i16.p0(ptr null, <vscale x 4 x i1> %a2, <vscale x 4 x i16> %v2)
  %v9 = uitofp <vscale x 4 x i16> %v8 to <vscale x 4 x float>
  ret <vscale x 4 x float> %v9
}

declare <vscale x 4 x i16> @llvm.masked.load.nxv4i16.p0(ptr, <vscale x 4 x i1>, <vscale x 4 x i16>)

attributes #0 = { "target-features"="+sve2" }
