; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: concrete
; input: --entry kernel A A+4 --object A=256:0x0
; affects: 15 16 19 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @kernel(ptr %a1, ptr %a2) {
entry:
  br label %b1

b1:                                               ; preds = %b2, %entry
  %v1 = phi i32 [ 0, %entry ], [ %v7, %b2 ]
  %v2 = icmp ult i32 %v1, 16
  br i1 %v2, label %b2, label %b3

b2:                                               ; preds = %b1
  %v3 = zext i32 %v1 to i64
  %v4 = mul i64 %v3, 4
  %v5 = getelementptr float, ptr %a2, i64 %v4
  %v6 = load float, ptr %v5, align 4
  store float %v6, ptr %a1, align 4
  %v7 = add i32 %v1, 1
  br label %b1

b3:                                               ; preds = %b1
  ret void
}
