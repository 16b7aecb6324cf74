; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: theoretical
; input: --entry kernel 1 --global array.1=0x0,0x0,0x0,0x0/0xf
; affects: 15 16 19 22 23
; report: no report found
; variant-of: loop-vectorize-any-of-poison

@array.1 = global [48 x float] zeroinitializer

define i64 @kernel(i64 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v1 = phi i64 [ 0, %entry ], [ %v6, %b1 ]
  %v2 = phi ptr [ @array.1, %entry ], [ %v7, %b1 ]
  %v3 = phi i64 [ 1, %entry ], [ %v8, %b1 ]
  %v4 = load float, ptr %v2, align 4
  %v5 = fcmp ule float %v4, 0.000000e+00
  %v6 = select i1 %v5, i64 %a1, i64 %v1
  %v7 = getelementptr i8, ptr %v2, i64 12
  %v8 = add i64 %v3, 1
  %exitcond.not = icmp eq i64 %v8, 17
  br i1 %exitcond.not, label %b2, label %b1, !llvm.loop !0

b2:                                               ; preds = %b1
  ret i64 %v6
}

!0 = distinct !{!0, !1, !2, !3, !4}
!1 = !{!"llvm.loop.mustprogress"}
!2 = !{!"llvm.loop.vectorize.enable", i1 true}
!3 = !{!"llvm.loop.vectorize.width", i32 8}
!4 = !{!"llvm.loop.unroll.count", i32 2}
