; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f 1
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/180456
; variant-of: slp-vectorizer-wrong-identity

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @f(i32 %a1) {
entry:
  %v1 = add i32 0, %a1
  %v2 = and i32 0, 0
  br label %b1

b1:                                               ; preds = %entry
  %v3 = phi i32 [ %v2, %entry ]
  %v4 = phi i32 [ %v1, %entry ]
  ret i32 %v4
}

!passfuzz.options = !{!0}

!0 = !{!"-slp-threshold=-10"}
