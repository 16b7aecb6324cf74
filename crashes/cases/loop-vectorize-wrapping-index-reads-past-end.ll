; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: concrete
; input: --entry kernel A B --object A=4:0x0 --object B=16:0x0
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/215690
; variant-of: loop-load-elim-wrapping-index

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @kernel(ptr %a1, ptr %a2) {
entry:
  %v1 = add i64 99, 0
  br label %b1

b1:
  %v2 = phi i32 [ %v7, %b1 ], [ 0, %entry ]
  %v3 = and i32 %v2, 7
  %v4 = zext i32 %v3 to i64
  %v5 = getelementptr i16, ptr %a2, i64 %v4
  %v6 = load i16, ptr %v5, align 2
  store i16 %v6, ptr %a1, align 2
  %v7 = add i32 %v2, 1
  %v8 = zext i32 %v7 to i64
  %v9 = icmp eq i64 %v1, %v8
  br i1 %v9, label %b2, label %b1

b2:
  ret void
}
