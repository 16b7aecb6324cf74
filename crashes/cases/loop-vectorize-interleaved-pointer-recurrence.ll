; pipeline: function(loop-vectorize)
; verdict: crash
; affects: 22
; report: no report found

define i1 @f() {
entry:
  br label %b1

b1:
  %v1 = phi ptr [ null, %entry ], [ %v4, %b1 ]
  %v2 = phi ptr [ null, %entry ], [ %v1, %b1 ]
  %v3 = load i32, ptr null, align 4
  %v4 = getelementptr i8, ptr %v1, i64 4
  %v5 = icmp uge ptr %v4, inttoptr (i64 8 to ptr)
  br i1 %v5, label %b2, label %b1, !llvm.loop !0

b2:
  %v6 = icmp slt i32 %v3, 0
  store ptr %v2, ptr null, align 8
  ret i1 %v6
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.interleave.count", i32 2}
