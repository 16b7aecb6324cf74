; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: theoretical
; input: --entry f A 1 --object A=16:0x0
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/209023

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define void @f(ptr %a1, i64 %a2) #0 {
entry:
  %v1 = sub nuw i64 %a2, 1
  %v2 = add nuw i64 0, 0
  store i64 %v1, ptr %a1, align 8
  %v3 = getelementptr i64, ptr %a1, i64 1
  store i64 %v2, ptr %v3, align 8
  ret void
}

attributes #0 = { "target-features"="+sse4.2" }
