; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f 0x0,0x0
; affects: 15 16 19 22 23
; report: no report found
; variant-of: instcombine-unused-lanes-keep-noundef

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define i32 @f(<2 x double> %a1) {
entry:
  %v1 = call <2 x double> @llvm.x86.sse3.addsub.pd(<2 x double> %a1, <2 x double> splat (double 1.000000e+00))
  %v2 = call i32 @llvm.x86.sse2.cvttsd2si(<2 x double> noundef %v1)
  ret i32 %v2
}

declare <2 x double> @llvm.x86.sse3.addsub.pd(<2 x double>, <2 x double>)

declare i32 @llvm.x86.sse2.cvttsd2si(<2 x double>)
