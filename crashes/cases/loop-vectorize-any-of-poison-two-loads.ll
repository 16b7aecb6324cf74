; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: theoretical
; input: --entry driver B A --object A=1028:0x0/0xff,0x0,0x0 --object B=1028:0x0,0x0,0x0,0xfffffffe,0x0
; affects: 15 16 19 22 23
; report: no report found
; variant-of: loop-vectorize-any-of-poison

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i64 @driver(ptr %a1, ptr %a2) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i64 [ 1, %entry ], [ %v8, %b1 ]
  %v2 = phi i64 [ 0, %entry ], [ %v9, %b1 ]
  %v3 = getelementptr i32, ptr %a2, i64 %v2
  %v4 = load i32, ptr %v3, align 4
  %v5 = getelementptr i32, ptr %a1, i64 %v2
  %v6 = load i32, ptr %v5, align 4
  %v7 = icmp ult i32 %v4, %v6
  %v8 = select i1 %v7, i64 %v1, i64 0
  %v9 = add i64 %v2, 1
  %exitcond.not.i = icmp eq i64 %v9, 257
  br i1 %exitcond.not.i, label %kernel.exit, label %b1

kernel.exit:                                      ; preds = %b1
  ret i64 %v8
}
