; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry helper.1 0,0,0,0,0,0,0,0
; affects: 15 16 19 22 23
; report: no report found
; variant-of: instcombine-unused-lanes-keep-noundef

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <16 x i16> @helper.1(<8 x i16> %a1) {
entry:
  %v1 = shufflevector <8 x i16> %a1, <8 x i16> zeroinitializer, <8 x i32> zeroinitializer
  %v2 = call <16 x i16> @llvm.x86.avx2.psra.w(<16 x i16> zeroinitializer, <8 x i16> noundef %v1)
  ret <16 x i16> %v2
}

declare <16 x i16> @llvm.x86.avx2.psra.w(<16 x i16>, <8 x i16>)
