; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: theoretical
; input: --entry kernel B --object A=64:0xffffffffb9bfde7d,0xecb0fcfefffad532,0x100000000 --object B=256:0x10000000003f,0x9c85c051,0x80000001,0x7ffffffff1f61cbb/0x2,0x100000000/0xf,falling-i32-869 --world 94 --undef random
; affects: 15 16 19 22 23
; report: no report found
; variant-of: loop-vectorize-any-of-poison

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @kernel(ptr %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i32 [ 0, %entry ], [ %v6, %b1 ]
  %v2 = phi i64 [ 0, %entry ], [ %v7, %b1 ]
  %v3 = getelementptr i32, ptr %a1, i64 %v2
  %v4 = load i32, ptr %v3, align 4
  %v5 = icmp eq i32 %v4, 0
  %v6 = select i1 %v5, i32 %v1, i32 1
  %v7 = add i64 %v2, 1
  %v8 = icmp eq i64 %v7, 40
  br i1 %v8, label %b2, label %b1

b2:                                               ; preds = %b1
  ret i32 %v6
}
