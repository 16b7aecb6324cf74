; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry helper 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0
; affects: 19 22 23
; report: no report found
; variant-of: instcombine-unused-lanes-keep-noundef

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @helper(<16 x i8> %a1) {
entry:
  %v1 = call <8 x i16> @llvm.x86.ssse3.pmadd.ub.sw.128(<16 x i8> <i8 0, i8 1, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0>, <16 x i8> %a1)
  %v2 = call <16 x i8> @llvm.x86.sse2.packuswb.128(<8 x i16> noundef %v1, <8 x i16> zeroinitializer)
  %v3 = extractelement <16 x i8> %v2, i64 0
  ret i8 %v3
}

declare <8 x i16> @llvm.x86.ssse3.pmadd.ub.sw.128(<16 x i8>, <16 x i8>)

declare <16 x i8> @llvm.x86.sse2.packuswb.128(<8 x i16>, <8 x i16>)
