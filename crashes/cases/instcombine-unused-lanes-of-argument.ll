; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 15 16 19 22 23
; report: no report found
; variant-of: instcombine-unused-lanes-keep-noundef

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @f() {
entry:
  %v1 = call i32 @llvm.x86.sse.comineq.ss(<4 x float> noundef zeroinitializer, <4 x float> zeroinitializer)
  ret i32 %v1
}

declare i32 @llvm.x86.sse.comineq.ss(<4 x float>, <4 x float>)
