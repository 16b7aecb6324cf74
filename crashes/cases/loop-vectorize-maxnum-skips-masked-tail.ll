; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: native
; input: --entry kernel A --object A=120:rising-double-0
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/209159
; variant-of: loop-vectorize-minnum-skips-remainder

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define double @kernel(ptr %a1) #0 {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi double [ 0.000000e+00, %entry ], [ %v5, %b1 ]
  %v2 = phi i64 [ 0, %entry ], [ %v6, %b1 ]
  %v3 = getelementptr double, ptr %a1, i64 %v2
  %v4 = load double, ptr %v3, align 8
  %v5 = call double @llvm.maxnum.f64(double %v1, double %v4)
  %v6 = add i64 %v2, 1
  %v7 = icmp slt i64 %v6, 15
  br i1 %v7, label %b1, label %b2

b2:                                               ; preds = %b1
  ret double %v5
}

declare double @llvm.maxnum.f64(double, double)

attributes #0 = { "target-cpu"="x86-64-v3" }
