; pipeline: function(mergeicmps)
; verdict: miscompile
; impact: native
; input: --entry f.1 A B --object A=64:0x0 --object B=64:0x1010103
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/200346

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define i1 @f.1(ptr dereferenceable(64) %a1, ptr dereferenceable(64) %a2) {
entry:
  %v1 = load i2, ptr %a1, align 1
  %v2 = load i2, ptr %a2, align 1
  %v3 = icmp eq i2 %v1, %v2
  br i1 %v3, label %b1, label %b2

b1:                                               ; preds = %entry
  %v4 = load i2, ptr %a2, align 1
  %v5 = load i2, ptr %a1, align 1
  %v6 = icmp eq i2 %v4, %v5
  br label %b2

b2:                                               ; preds = %b1, %entry
  %v7 = phi i1 [ false, %entry ], [ %v6, %b1 ]
  ret i1 %v7
}
