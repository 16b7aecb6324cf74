; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 15 16 19 22 23
; report: no report found
; variant-of: instcombine-unused-lanes-keep-noundef

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i64 @f() {
entry:
  %v1 = call noundef <4 x float> @llvm.x86.avx512.mask.sub.ss.round(<4 x float> zeroinitializer, <4 x float> zeroinitializer, <4 x float> zeroinitializer, i8 0, i32 8)
  %v2 = call i64 @llvm.x86.sse.cvttss2si64(<4 x float> %v1)
  ret i64 %v2
}

declare <4 x float> @llvm.x86.avx512.mask.sub.ss.round(<4 x float>, <4 x float>, <4 x float>, i8, i32)

declare i64 @llvm.x86.sse.cvttss2si64(<4 x float>)
