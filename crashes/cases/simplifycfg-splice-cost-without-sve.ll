; pipeline: function(simplifycfg)
; verdict: crash
; affects: 23
; report: no report found
; variant-of: ipsccp-splice-cost-without-sve

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <vscale x 2 x i64> @f(i1 %a1) {
entry:
  br i1 %a1, label %b1, label %b2

b1:                                               ; preds = %entry
  %v1 = call <vscale x 2 x i64> @llvm.vector.splice.right.nxv2i64(<vscale x 2 x i64> zeroinitializer, <vscale x 2 x i64> zeroinitializer, i32 0)
  ret <vscale x 2 x i64> %v1

b2:                                               ; preds = %entry
  ret <vscale x 2 x i64> zeroinitializer
}

declare <vscale x 2 x i64> @llvm.vector.splice.right.nxv2i64(<vscale x 2 x i64>, <vscale x 2 x i64>, i32)
