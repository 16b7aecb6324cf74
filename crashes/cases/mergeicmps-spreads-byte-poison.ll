; pipeline: function(mergeicmps,expand-memcmp)
; verdict: miscompile
; impact: theoretical
; input: --entry f.4 A --object A=64:0x0,0x0/0x40,0x1
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/62459
; variant-of: mergeicmps-spreads-poison

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i1 @f.4(ptr dereferenceable(64) %a1) {
entry:
  %v1 = load i64, ptr %a1, align 8
  %v2 = getelementptr i64, ptr %a1, i64 2
  %v3 = load i64, ptr %v2, align 8
  %v4 = icmp eq i64 %v1, %v3
  br i1 %v4, label %b1, label %b2

b1:                                               ; preds = %entry
  %v5 = getelementptr i64, ptr %a1, i64 1
  %v6 = load i64, ptr %v5, align 8
  %v7 = getelementptr i64, ptr %a1, i64 3
  %v8 = load i64, ptr %v7, align 8
  %v9 = icmp eq i64 %v6, %v8
  br label %b2

b2:                                               ; preds = %b1, %entry
  %v10 = phi i1 [ false, %entry ], [ %v9, %b1 ]
  ret i1 %v10
}
