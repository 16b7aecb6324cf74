; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: theoretical
; input: --entry kernel A --object A=128:0x0,0x0,0x0,0x0/0xff,0x0,0x0,0x0,0x200000000,0x0
; affects: 15 16 19 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @kernel(ptr %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %indvars.iv = phi i32 [ 0, %entry ], [ %indvars.iv.next, %b1 ]
  %v1 = phi ptr [ %a1, %entry ], [ %v6, %b1 ]
  %v2 = phi i32 [ 0, %entry ], [ %v5, %b1 ]
  %v3 = load i32, ptr %v1, align 4
  %v4 = icmp eq i32 %v3, 2
  %v5 = select i1 %v4, i32 1, i32 %v2
  %v6 = getelementptr i8, ptr %v1, i64 4
  %indvars.iv.next = add i32 %indvars.iv, 2
  %v7 = icmp ult i32 %indvars.iv.next, 45
  br i1 %v7, label %b1, label %b2

b2:                                               ; preds = %b1
  ret i32 %v5
}
