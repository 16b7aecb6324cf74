; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f 1 1
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/180456
; variant-of: slp-vectorizer-wrong-identity

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(i32 %a1, i16 %a2) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i32 [ %a1, %entry ], [ 0, %b1 ]
  %v2 = phi i16 [ 0, %entry ], [ %v4, %b1 ]
  %v3 = phi i16 [ 0, %entry ], [ %v5, %b1 ]
  %v4 = mul i16 0, %v2
  %v5 = add i16 %a2, 0
  %v6 = icmp sle i32 %v1, 0
  br i1 %v6, label %b2, label %b1

b2:                                               ; preds = %b1
  ret i16 %v3
}
