; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: native
; mtriple: x86_64-linux-gnu
; input: --entry driver 4 A B --object A=8:0x0 --object B=128:0x0,0x0,0x0,0x4008000000000000,0x0
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/215690
; variant-of: loop-load-elim-wrapping-index

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @driver(i64 %a1, ptr %a2, ptr %a3) #0 {
entry:
  %v1 = add i64 %a1, 60
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v2 = phi i8 [ 0, %entry ], [ %v8, %b1 ]
  %v3 = and i8 %v2, 3
  %v4 = zext i8 %v3 to i64
  %v5 = getelementptr double, ptr %a3, i64 %v4
  %v6 = load double, ptr %v5, align 8
  %v7 = fptosi double %v6 to i64
  store i64 %v7, ptr %a2, align 8
  %v8 = add i8 %v2, 1
  %v9 = zext i8 %v8 to i64
  %v10 = icmp eq i64 %v9, %v1
  br i1 %v10, label %kernel.exit, label %b1

kernel.exit:                                      ; preds = %b1
  ret void
}

attributes #0 = { "target-cpu"="x86-64-v4" }
