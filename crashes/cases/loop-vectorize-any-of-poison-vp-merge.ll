; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: theoretical
; input: --entry kernel A --object A=512:0x0,0x0,0x0,0x0,0x0/0xff,0x0,0x0,0x0,0x400000000,0x0,0x0 --vscale 8
; affects: 16 19 22 23
; report: no report found
; variant-of: loop-vectorize-any-of-poison

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define i64 @kernel(ptr %a1) #0 {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i64 [ %v6, %b1 ], [ 0, %entry ]
  %v2 = phi i64 [ %v7, %b1 ], [ 0, %entry ]
  %v3 = getelementptr [4 x i8], ptr %a1, i64 %v2
  %v4 = load i32, ptr %v3, align 4
  %v5 = icmp eq i32 %v4, 4
  %v6 = select i1 %v5, i64 1, i64 %v1
  %v7 = add i64 %v2, 1
  %exitcond.not = icmp eq i64 %v7, 70
  br i1 %exitcond.not, label %b2, label %b1

b2:                                               ; preds = %b1
  ret i64 %v6
}

attributes #0 = { "target-features"="+v" }
