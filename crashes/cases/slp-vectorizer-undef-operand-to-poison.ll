; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: theoretical
; input: --entry f A 0 --object A=8:0x0
; affects: 22 23
; report: https://github.com/llvm/llvm-project/pull/219662

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @f(ptr %a1, i32 %a2) {
entry:
  %v1 = sub i32 0, 0
  store i32 %a2, ptr %a1, align 4
  %v2 = getelementptr i32, ptr %a1, i64 1
  store i32 %v1, ptr %v2, align 4
  br label %b1

b1:                                               ; preds = %entry
  %v3 = phi i32 [ %v1, %entry ]
  %v4 = phi i32 [ undef, %entry ]
  ret i32 %v4
}

!passfuzz.options = !{!0}

!0 = !{!"-slp-threshold=-99999"}
