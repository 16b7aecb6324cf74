; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: native
; input: --entry f -40 A 1 --object A=1:0x0
; affects: 22
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define i16 @f(i16 %a1, ptr %a2, i1 %a3) {
entry:
  br label %b1

b1:
  %v1 = phi i16 [ %a1, %entry ], [ %v6, %b3 ]
  %v2 = icmp eq i16 %a1, 0
  br i1 %v2, label %b3, label %b2

b2:
  %v3 = udiv i16 0, %a1
  br label %b3

b3:
  %v4 = phi i16 [ 0, %b1 ], [ %v3, %b2 ]
  %v5 = phi i1 [ %a3, %b1 ], [ %v2, %b2 ]
  %v6 = add i16 %v1, 1
  %v7 = icmp slt i16 %v6, 0
  br i1 %v7, label %b1, label %b4

b4:
  store i1 %v5, ptr %a2, align 1
  ret i16 %v4
}
