; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f 1
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/180456
; variant-of: slp-vectorizer-wrong-identity

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @f(i64 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b2, %entry
  %v1 = phi i64 [ 0, %entry ], [ %a1, %b2 ]
  %v2 = phi i32 [ 0, %entry ], [ %v5, %b2 ]
  %v3 = phi i32 [ 0, %entry ], [ %v6, %b2 ]
  %v4 = icmp slt i64 %v1, 1
  br i1 %v4, label %b2, label %b3

b2:                                               ; preds = %b1
  %v5 = add i32 1, 0
  %v6 = and i32 %v3, 0
  br label %b1

b3:                                               ; preds = %b1
  ret i32 %v2
}

!passfuzz.options = !{!0}

!0 = !{!"-slp-threshold=-10"}
