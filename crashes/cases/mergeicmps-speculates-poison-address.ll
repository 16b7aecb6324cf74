; pipeline: function(mergeicmps)
; verdict: miscompile
; impact: concrete
; input: --entry f.1 A B --object A=64:0x0 --object B=64:0x700000000
; affects: 19 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define i1 @f.1(ptr dereferenceable(64) %a1, ptr dereferenceable(64) %a2) {
entry:
  %v1 = getelementptr i32, ptr %a1, i64 1
  %v2 = load i32, ptr %v1, align 4
  %v3 = getelementptr i32, ptr %a2, i64 1
  %v4 = load i32, ptr %v3, align 4
  %v5 = icmp eq i32 %v2, %v4
  br i1 %v5, label %b1, label %b2

b1:                                               ; preds = %entry
  %v6 = getelementptr nusw i32, ptr %a1, i64 -9223372036854775808
  %v7 = load i32, ptr %v6, align 4
  %v8 = load i32, ptr %a2, align 4
  %v9 = icmp eq i32 %v7, %v8
  br label %b2

b2:                                               ; preds = %b1, %entry
  %v10 = phi i1 [ false, %entry ], [ %v9, %b1 ]
  ret i1 %v10
}
