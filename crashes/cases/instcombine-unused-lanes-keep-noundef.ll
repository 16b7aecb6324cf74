; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f 0,0,0,0,0,0,0,0
; affects: 15 16 19 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(<8 x i32> %a1) {
entry:
  %v1 = call noundef <16 x i16> @llvm.x86.avx2.packssdw(<8 x i32> zeroinitializer, <8 x i32> %a1)
  %v2 = extractelement <16 x i16> %v1, i64 13
  ret i16 %v2
}

declare <16 x i16> @llvm.x86.avx2.packssdw(<8 x i32>, <8 x i32>)
