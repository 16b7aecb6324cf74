; pipeline: function(loop-distribute)
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=8:0x0 --world 542,stalls
; affects: 15 16 19 22 23
; report: no report found

declare void @may_unwind() memory(none)

define i64 @f(ptr %p) {
entry:
  br label %loop

loop:
  call void @may_unwind()
  %q = getelementptr i64, ptr %p, i64 0
  %v = load i64, ptr %q, align 4
  store i64 %v, ptr %p, align 4
  %r = add i64 0, 0
  br i1 false, label %loop, label %exit, !llvm.loop !0

exit:
  ret i64 %r
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.distribute.enable", i1 true}
