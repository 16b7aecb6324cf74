; pipeline: function(loop-unroll)
; verdict: miscompile
; impact: theoretical
; input: --entry f --world 0,halt=64
; affects: 19 22 23
; report: no report found

@g = global i8 0

define void @f() {
entry:
  br label %b1

b1:
  %v1 = load i8, ptr @g, align 1, !range !0
  %v2 = load i8, ptr @g, align 1
  call void @use(i8 %v2)
  br i1 false, label %b2, label %b1, !llvm.loop !1

b2:
  ret void
}

declare void @use(i8)

!0 = !{i8 1, i8 -2}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.unroll.count", i32 4}
