; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: native
; input: --entry kernel A --object A=128:signed-float-253
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/209159

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define float @kernel(ptr %a1) #0 {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi float [ 0.000000e+00, %entry ], [ %v4, %b1 ]
  %v2 = phi i64 [ 0, %entry ], [ %v5, %b1 ]
  %gep9 = getelementptr [5 x float], ptr %a1, i64 %v2
  %v3 = load float, ptr %gep9, align 4
  %v4 = call float @llvm.minnum.f32(float %v1, float %v3)
  %v5 = add i64 %v2, 1
  %exitcond15.not = icmp eq i64 %v5, 7
  br i1 %exitcond15.not, label %b2, label %b1

b2:                                               ; preds = %b1
  ret float %v4
}

declare float @llvm.minnum.f32(float, float)

attributes #0 = { "target-features"="+avx512vl" }
