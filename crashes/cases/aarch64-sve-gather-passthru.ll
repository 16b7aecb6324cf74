; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0,0,-1,0 0,0,0,0 --vscale 1
; codegen: yes
; affects: 22 23
; report: no report found
; variant-of: aarch64-sve-masked-load-passthru

target triple = "aarch64-unknown-linux-gnu"

define <vscale x 4 x i1> @f(<vscale x 4 x i16> %a1, <vscale x 4 x i1> %a2) #0 {
entry:
  %t10 = getelementptr i16, ptr null, <vscale x 4 x i32> zeroinitializer
  %v11 = call <vscale x 4 x i16> @llvm.masked.gather.nxv4i16.nxv4p0(<vscale x 4 x ptr> %t10, <vscale x 4 x i1> %a2, <vscale x 4 x i16> %a1)
  %v12 = icmp sgt <vscale x 4 x i16> %v11, zeroinitializer
  ret <vscale x 4 x i1> %v12
}

declare <vscale x 4 x i16> @llvm.masked.gather.nxv4i16.nxv4p0(<vscale x 4 x ptr>, <vscale x 4 x i1>, <vscale x 4 x i16>)

attributes #0 = { "target-features"="+sve2" }
