; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: theoretical
; input: --entry kernel --global array.2=0x0,0x0,0x0/0xf,0x0,0x0 --vscale 2
; affects: 16 19 22 23
; report: no report found
; variant-of: loop-vectorize-any-of-poison

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

@array.2 = global [78 x i32] zeroinitializer

define i32 @kernel() #0 {
entry:
  br label %b2

b1:                                               ; preds = %b2
  ret i32 %v6

b2:                                               ; preds = %b2, %entry
  %v1 = phi i64 [ %v7, %b2 ], [ 0, %entry ]
  %v2 = phi i32 [ %v6, %b2 ], [ 0, %entry ]
  %v3 = getelementptr [2 x i32], ptr @array.2, i64 %v1
  %v4 = load i32, ptr %v3, align 4
  %v5 = icmp sgt i32 %v4, 0
  %v6 = select i1 %v5, i32 %v2, i32 1
  %v7 = add i64 %v1, 1
  %exitcond.not = icmp eq i64 %v7, 39
  br i1 %exitcond.not, label %b1, label %b2
}

attributes #0 = { "target-features"="+v" }
