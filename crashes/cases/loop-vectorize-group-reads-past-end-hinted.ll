; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: concrete
; input: --entry kernel A A+108 --object A=256:0x0
; affects: 19 22 23
; report: no report found
; variant-of: loop-vectorize-group-reads-past-end

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define void @kernel(ptr %a1, ptr %a2) #0 {
entry:
  br label %b1

b1:                                               ; preds = %b2, %entry
  %v1 = phi i64 [ 1, %entry ], [ %v5, %b2 ]
  %v2 = icmp ne i64 %v1, 7
  br i1 %v2, label %b2, label %b3

b2:                                               ; preds = %b1
  %v3 = getelementptr [6 x float], ptr %a2, i64 %v1, i64 0
  %v4 = load float, ptr %v3, align 4
  store float %v4, ptr %a1, align 4
  %v5 = add i64 %v1, 1
  br label %b1, !llvm.loop !0

b3:                                               ; preds = %b1
  ret void
}

attributes #0 = { "target-features"="+avx512f" }

!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.vectorize.enable", i1 true}
!2 = !{!"llvm.loop.vectorize.width", i32 2}
