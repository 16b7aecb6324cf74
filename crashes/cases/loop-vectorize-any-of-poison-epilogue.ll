; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: theoretical
; input: --entry driver A --object A=252:0x0,0x0/0x10,0xafbe021200000000
; affects: 15 16 19 22 23
; report: no report found
; variant-of: loop-vectorize-any-of-poison

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i32 @driver(ptr %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %indvars.iv.i = phi i32 [ 0, %entry ], [ %indvars.iv.next.i, %b1 ]
  %v1 = phi i32 [ 0, %entry ], [ %v6, %b1 ]
  %v2 = phi ptr [ %a1, %entry ], [ %v3, %b1 ]
  %v3 = getelementptr i8, ptr %v2, i64 4
  %v4 = load i32, ptr %v3, align 4
  %v5 = icmp slt i32 %v4, 0
  %v6 = select i1 %v5, i32 1, i32 %v1
  %indvars.iv.next.i = add i32 %indvars.iv.i, 1
  %v7 = icmp eq i32 %indvars.iv.next.i, 62
  br i1 %v7, label %kernel.exit, label %b1

kernel.exit:                                      ; preds = %b1
  ret i32 %v6
}
