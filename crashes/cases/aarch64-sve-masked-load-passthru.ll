; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0,0,0,0,0,0,-1,0 0,0,0,0,0,0,0,0 --vscale 2
; codegen: yes
; affects: 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define <vscale x 4 x i1> @f(<vscale x 4 x i8> %a1, <vscale x 4 x i1> %a2) #0 {
entry:
  %v11 = call <vscale x 4 x i8> @llvm.masked.load.nxv4i8.p0(ptr null, <vscale x 4 x i1> %a2, <vscale x 4 x i8> %a1)
  %v16 = icmp sle <vscale x 4 x i8> %v11, zeroinitializer
  ret <vscale x 4 x i1> %v16
}

declare <vscale x 4 x i8> @llvm.masked.load.nxv4i8.p0(ptr, <vscale x 4 x i1>, <vscale x 4 x i8>)

attributes #0 = { "target-cpu"="neoverse-v1" }
