; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: native
; input: --entry kernel A 1 --object A=512:0x0
; affects: 16 19 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define void @kernel(ptr %a1, i32 %a2) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i8 [ 0, %entry ], [ %v7, %b1 ]
  %v2 = sext i8 %v1 to i64
  %v3 = getelementptr i32, ptr %a1, i64 %v2
  store i32 %a2, ptr %v3, align 4
  %v4 = zext i8 %v1 to i64
  %v5 = add i64 %v4, 1
  %v6 = getelementptr i32, ptr %a1, i64 %v5
  store i32 0, ptr %v6, align 4
  %v7 = add i8 %v1, 1
  %v8 = icmp ult i8 %v7, 65
  br i1 %v8, label %b1, label %b2

b2:                                               ; preds = %b1
  ret void
}
