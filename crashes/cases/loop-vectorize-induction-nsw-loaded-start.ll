; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: theoretical
; input: --entry kernel 131 A --object A=256:0x817f0082
; affects: 22 23
; report: no report found
; variant-of: loop-vectorize-induction-nsw

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @kernel(i32 %a1, ptr %a2) #0 {
entry:
  %v1 = load i8, ptr %a2, align 1
  %v2 = zext i32 %a1 to i64
  br label %b1

b1:                                               ; preds = %b1, %entry
  %indvars.iv = phi i64 [ 0, %entry ], [ %indvars.iv.next, %b1 ]
  %v3 = phi i8 [ %v1, %entry ], [ %v4, %b1 ]
  %v4 = add nsw i8 %v3, 7
  %v5 = getelementptr i8, ptr %a2, i64 %indvars.iv
  store i8 %v4, ptr %v5, align 1
  %indvars.iv.next = add i64 %indvars.iv, 1
  %v6 = icmp eq i64 %indvars.iv.next, %v2
  br i1 %v6, label %b2, label %b1

b2:                                               ; preds = %b1
  ret void
}

attributes #0 = { "target-cpu"="znver3" }
