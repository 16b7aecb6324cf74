; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f 0 0,0,1,0 0,0,1,0 --vscale 1
; affects: 22 23
; report: no report found
; variant-of: instcombine-sve-division-by-itself

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <vscale x 4 x i32> @f(i1 %a1, <vscale x 4 x i1> %a2, <vscale x 4 x i32> %a3) {
entry:
  %v1 = zext i1 %a1 to i32
  %v2 = call <vscale x 4 x i32> @llvm.aarch64.sve.dup.x.nxv4i32(i32 %v1)
  %v3 = call <vscale x 4 x i32> @llvm.aarch64.sve.udiv.u.nxv4i32(<vscale x 4 x i1> %a2, <vscale x 4 x i32> %a3, <vscale x 4 x i32> %v2)
  ret <vscale x 4 x i32> %v3
}

declare <vscale x 4 x i32> @llvm.aarch64.sve.udiv.u.nxv4i32(<vscale x 4 x i1>, <vscale x 4 x i32>, <vscale x 4 x i32>)

declare <vscale x 4 x i32> @llvm.aarch64.sve.dup.x.nxv4i32(i32)
