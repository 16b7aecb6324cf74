; pipeline: function(simplifycfg)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0xfff0000000000000 0 A --object A=8:0x0
; affects: 16 19 22 23
; report: no report found
; variant-of: simplifycfg-duplicate-phi-nnan

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define double @f(double %a1, i1 %a2, ptr %a3) {
entry:
  br i1 %a2, label %b2, label %b1

b1:                                               ; preds = %entry
  br label %b2

b2:                                               ; preds = %b1, %entry
  %v1 = phi ninf double [ 0.000000e+00, %entry ], [ %a1, %b1 ]
  %v2 = phi double [ 0.000000e+00, %entry ], [ %a1, %b1 ]
  store double %v2, ptr %a3, align 8
  ret double %v1
}
