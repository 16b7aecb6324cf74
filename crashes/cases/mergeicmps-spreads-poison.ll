; pipeline: function(mergeicmps,expand-memcmp)
; verdict: miscompile
; impact: theoretical
; input: --entry f.5 A B --object A=64:0x0,0x0/0xff --object B=64:0xb83ffaad
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/62459

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i1 @f.5(ptr dereferenceable(64) %a1, ptr dereferenceable(64) %a2) {
entry:
  %v1 = load i32, ptr %a1, align 4
  %v2 = load i32, ptr %a2, align 4
  %v3 = icmp eq i32 %v1, %v2
  br i1 %v3, label %b1, label %b3

b1:                                               ; preds = %entry
  %v4 = getelementptr i32, ptr %a1, i64 1
  %v5 = load i32, ptr %v4, align 4
  %v6 = getelementptr i32, ptr %a2, i64 1
  %v7 = load i32, ptr %v6, align 4
  %v8 = icmp eq i32 %v5, %v7
  br i1 %v8, label %b2, label %b3

b2:                                               ; preds = %b1
  %v9 = getelementptr i32, ptr %a1, i64 2
  %v10 = load i32, ptr %v9, align 4
  %v11 = getelementptr i32, ptr %a2, i64 2
  %v12 = load i32, ptr %v11, align 4
  %v13 = icmp eq i32 %v10, %v12
  br label %b3

b3:                                               ; preds = %b2, %b1, %entry
  %v14 = phi i1 [ false, %entry ], [ false, %b1 ], [ %v13, %b2 ]
  ret i1 %v14
}
