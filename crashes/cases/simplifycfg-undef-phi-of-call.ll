; pipeline: function(simplifycfg)
; verdict: miscompile
; impact: theoretical
; input: --entry f 1
; affects: 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/189526
; variant-of: simplifycfg-undef-phi-takes-poison

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <2 x i16> @f(i1 %a1) {
entry:
  %v1 = call <2 x i16> @llvm.vp.add.v2i16(<2 x i16> zeroinitializer, <2 x i16> zeroinitializer, <2 x i1> zeroinitializer, i32 0)
  br i1 %a1, label %b2, label %b1

b1:                                               ; preds = %entry
  br label %b2

b2:                                               ; preds = %b1, %entry
  %v2 = phi <2 x i16> [ %v1, %b1 ], [ undef, %entry ]
  ret <2 x i16> %v2
}

declare <2 x i16> @llvm.vp.add.v2i16(<2 x i16>, <2 x i16>, <2 x i1>, i32)
