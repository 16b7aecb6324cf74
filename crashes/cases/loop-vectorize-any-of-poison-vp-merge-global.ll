; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: theoretical
; input: --entry kernel --global array.1=0x0,0x0,0x0/0xf,0x0 --vscale 4
; affects: 16 19 22 23
; report: no report found
; variant-of: loop-vectorize-any-of-poison

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

@array.1 = global [72 x i64] zeroinitializer

define i32 @kernel() #0 {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i32 [ 1, %entry ], [ %v6, %b1 ]
  %v2 = phi i64 [ 0, %entry ], [ %v7, %b1 ]
  %v3 = getelementptr [8 x i8], ptr @array.1, i64 %v2
  %v4 = load i64, ptr %v3, align 8
  %v5 = icmp eq i64 %v4, 0
  %v6 = select i1 %v5, i32 0, i32 %v1
  %v7 = add i64 %v2, 1
  %exitcond.not = icmp eq i64 %v7, 72
  br i1 %exitcond.not, label %b2, label %b1

b2:                                               ; preds = %b1
  ret i32 %v6
}

attributes #0 = { "target-features"="+v" }
