; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f 0
; affects: 15 16 19 22 23
; report: no report found
; variant-of: instcombine-unused-lanes-keep-noundef

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <4 x i64> @f(i64 %a1) {
entry:
  %v1 = insertelement <2 x i64> zeroinitializer, i64 %a1, i64 0
  %v2 = call <4 x i64> @llvm.x86.avx2.psrl.q(<4 x i64> zeroinitializer, <2 x i64> noundef %v1)
  ret <4 x i64> %v2
}

declare <4 x i64> @llvm.x86.avx2.psrl.q(<4 x i64>, <2 x i64>)
