; pipeline: function(loop(indvars))
; verdict: miscompile
; impact: theoretical
; input: --entry f 0 --world 379,calls-back,halt=64
; affects: 19 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(i16 %a1) {
entry:
  %v1 = zext nneg i16 %a1 to i64
  br label %b1

b1:
  %v2 = phi i16 [ %a1, %entry ], [ %v4, %b1 ]
  %v3 = phi i64 [ %v1, %entry ], [ %v5, %b1 ]
  %v4 = add i16 %v2, 1
  %v5 = add i64 %v3, 1
  call void @effect.1(i16 %v4)
  br label %b1
}

declare void @effect.1(i16)
