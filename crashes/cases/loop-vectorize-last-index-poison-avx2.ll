; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: theoretical
; input: --entry kernel A --object A=1024:0x0,0x0,0x0,0x0/0x20,0x1c0e,0x0
; affects: 22 23
; report: https://github.com/llvm/llvm-project/pull/223962
; variant-of: loop-vectorize-last-index-poison

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i64 @kernel(ptr %a1) #0 {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i64 [ %v6, %b1 ], [ 0, %entry ]
  %v2 = phi i64 [ %v7, %b1 ], [ 0, %entry ]
  %v3 = getelementptr i64, ptr %a1, i64 %v2
  %v4 = load i64, ptr %v3, align 8
  %v5 = icmp ugt i64 %v4, 0
  %v6 = select i1 %v5, i64 %v1, i64 %v2
  %v7 = add i64 %v2, 1
  %exitcond.not = icmp eq i64 %v7, 66
  br i1 %exitcond.not, label %b2, label %b1

b2:                                               ; preds = %b1
  ret i64 %v6
}

attributes #0 = { "target-features"="+avx2" }
