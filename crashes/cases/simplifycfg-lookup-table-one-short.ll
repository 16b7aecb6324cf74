; pipeline: function(simplifycfg<switch-to-lookup>)
; verdict: miscompile
; impact: theoretical
; input: --entry f -1
; affects: 19 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define i4 @f(i4 %a1) {
.preheader.preheader:
  switch i4 %a1, label %b4 [
    i4 6, label %b3
    i4 2, label %b1
    i4 4, label %b2
  ]

b1:                                               ; preds = %.preheader.preheader
  br label %b4

b2:                                               ; preds = %.preheader.preheader
  br label %b4

b3:                                               ; preds = %.preheader.preheader
  ret i4 0

b4:                                               ; preds = %b2, %b1, %.preheader.preheader
  %v1 = phi i4 [ 1, %.preheader.preheader ], [ 0, %b1 ], [ 0, %b2 ]
  ret i4 %v1
}
