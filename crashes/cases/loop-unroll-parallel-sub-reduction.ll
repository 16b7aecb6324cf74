; pipeline: function(loop-unroll)
; verdict: miscompile
; impact: native
; input: --entry kernel 7
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/201065

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i64 @kernel(i64 %a1) #0 {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i64 [ 0, %entry ], [ %v3, %b1 ]
  %v2 = phi i64 [ 0, %entry ], [ %v4, %b1 ]
  %v3 = sub i64 %v1, %a1
  %v4 = add i64 %v2, 1
  %v5 = icmp eq i64 %v4, %a1
  br i1 %v5, label %b2, label %b1

b2:                                               ; preds = %b1
  ret i64 %v3
}

attributes #0 = { "target-cpu"="apple-m1" }
