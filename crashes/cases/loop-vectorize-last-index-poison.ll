; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: theoretical
; input: --entry kernel A --object A=1432+16:0x16/0xf,0x7ffffffffffffff8/0xff,0x8000000000000001,0x161,0x9,sparse-i64-312
; affects: 23
; report: https://github.com/llvm/llvm-project/pull/223962

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i64 @kernel(ptr %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i64 [ 0, %entry ], [ %v6, %b1 ]
  %v2 = phi i64 [ 0, %entry ], [ %v7, %b1 ]
  %v3 = getelementptr [8 x i8], ptr %a1, i64 %v2
  %v4 = load i64, ptr %v3, align 8
  %v5 = icmp ult i64 %v4, 1
  %v6 = select i1 %v5, i64 %v1, i64 %v2
  %v7 = add i64 %v2, 1
  %v8 = icmp eq i64 %v7, 179
  br i1 %v8, label %b2, label %b1

b2:                                               ; preds = %b1
  ret i64 %v6
}
