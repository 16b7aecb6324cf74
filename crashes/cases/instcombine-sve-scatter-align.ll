; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry helper.1 0,1 --vscale 1
; affects: 15 16 19 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@g.4 = global [32 x i16] zeroinitializer

define void @helper.1(<vscale x 2 x i1> %a1) {
entry:
  %v1 = call <vscale x 2 x i64> @llvm.aarch64.sve.index.nxv2i64(i64 1, i64 1)
  call void @llvm.aarch64.sve.st1.scatter.index.nxv2f64(<vscale x 2 x double> zeroinitializer, <vscale x 2 x i1> %a1, ptr @g.4, <vscale x 2 x i64> %v1)
  ret void
}

declare void @llvm.aarch64.sve.st1.scatter.index.nxv2f64(<vscale x 2 x double>, <vscale x 2 x i1>, ptr, <vscale x 2 x i64>)

declare <vscale x 2 x i64> @llvm.aarch64.sve.index.nxv2i64(i64, i64)
