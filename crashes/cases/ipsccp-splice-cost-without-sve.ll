; pipeline: ipsccp
; verdict: crash
; affects: 19 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <vscale x 4 x i8> @f(i8 %a1) {
entry:
  %v1 = call <vscale x 4 x i8> @llvm.vector.splice.left.nxv4i8(<vscale x 4 x i8> zeroinitializer, <vscale x 4 x i8> zeroinitializer, i32 0)
  ret <vscale x 4 x i8> %v1
}

declare <vscale x 4 x i8> @llvm.vector.splice.left.nxv4i8(<vscale x 4 x i8>, <vscale x 4 x i8>, i32)
