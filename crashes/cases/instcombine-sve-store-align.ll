; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=32+4:0x0 --vscale 2
; affects: 15 16 19 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %a1) {
entry:
  %v1 = call <vscale x 8 x i1> @llvm.aarch64.sve.ptrue.nxv8i1(i32 31)
  call void @llvm.aarch64.sve.st1.nxv8i16(<vscale x 8 x i16> zeroinitializer, <vscale x 8 x i1> %v1, ptr %a1)
  ret void
}

declare void @llvm.aarch64.sve.st1.nxv8i16(<vscale x 8 x i16>, <vscale x 8 x i1>, ptr)

declare <vscale x 8 x i1> @llvm.aarch64.sve.ptrue.nxv8i1(i32)
