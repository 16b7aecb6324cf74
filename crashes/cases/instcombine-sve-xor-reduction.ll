; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f 0,1,0,0 --vscale 1
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/203921
; variant-of: early-cse-sve-xor-reduction

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i32 @f(<vscale x 4 x i32> %a1) {
entry:
  %v1 = call <vscale x 4 x i1> @llvm.aarch64.sve.ptrue.nxv4i1(i32 31)
  %v2 = call i32 @llvm.aarch64.sve.eorv.nxv4i32(<vscale x 4 x i1> %v1, <vscale x 4 x i32> %a1)
  ret i32 %v2
}

declare i32 @llvm.aarch64.sve.eorv.nxv4i32(<vscale x 4 x i1>, <vscale x 4 x i32>)

declare <vscale x 4 x i1> @llvm.aarch64.sve.ptrue.nxv4i1(i32)
