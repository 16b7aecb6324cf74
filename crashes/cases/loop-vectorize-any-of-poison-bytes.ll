; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: theoretical
; input: --entry kernel 256 A --object A=256:0x0,0x0,0x0,0x0/0x4
; affects: 19 22 23
; report: no report found
; variant-of: loop-vectorize-any-of-poison

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i32 @kernel(i32 %a1, ptr %a2) {
entry:
  %v1 = zext i32 %a1 to i64
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v2 = phi i32 [ %v7, %b1 ], [ 1, %entry ]
  %v3 = phi i64 [ %v8, %b1 ], [ 0, %entry ]
  %v4 = getelementptr i8, ptr %a2, i64 %v3
  %v5 = load i8, ptr %v4, align 1
  %v6 = icmp ult i8 %v5, 0
  %v7 = select i1 %v6, i32 %v2, i32 0
  %v8 = add i64 %v3, 1
  %v9 = icmp eq i64 %v8, %v1
  br i1 %v9, label %b2, label %b1

b2:                                               ; preds = %b1
  ret i32 %v7
}
