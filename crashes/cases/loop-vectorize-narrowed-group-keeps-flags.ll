; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: theoretical
; input: --entry kernel A --object A=784:0x0,0x0,0x7fffffff00000000
; affects: 22
; report: https://github.com/llvm/llvm-project/pull/201682

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @kernel(ptr %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i64 [ 0, %entry ], [ %v8, %b1 ]
  %v2 = getelementptr [2 x double], ptr %a1, i64 %v1
  %v3 = load double, ptr %v2, align 8
  %v4 = fadd nnan double %v3, 0.000000e+00
  %v5 = getelementptr i8, ptr %v2, i64 8
  %v6 = load double, ptr %v5, align 8
  %v7 = fadd double %v6, 0.000000e+00
  store double %v4, ptr %v2, align 8
  store double %v7, ptr %v5, align 8
  %v8 = add i64 %v1, 1
  %exitcond.not = icmp eq i64 %v8, 49
  br i1 %exitcond.not, label %b2, label %b1

b2:                                               ; preds = %b1
  ret void
}
