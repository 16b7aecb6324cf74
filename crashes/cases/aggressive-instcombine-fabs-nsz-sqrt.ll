; pipeline: function(aggressive-instcombine)
; verdict: miscompile
; impact: concrete
; input: --entry f.4 0x0 --undef ones
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/207623
; variant-of: instcombine-fabs-nsz-square

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare double @sqrt(double)

define double @f.4(double %a1) {
entry:
  %v1 = call nnan nsz double @sqrt(double %a1)
  %v2 = call double @llvm.fabs.f64(double %v1)
  ret double %v2
}

declare double @llvm.fabs.f64(double)
