; pipeline: function(loop-versioning)
; verdict: miscompile
; impact: theoretical
; input: --entry f poison --world 0,halt=1
; affects: 19 22 23
; report: no report found

declare void @ext()

define void @f(i16 %n) {
entry:
  br label %loop

loop:
  %i = phi i16 [ 0, %entry ], [ %next, %loop ]
  call void @ext()
  %next = add i16 %i, 1
  %more = icmp ule i16 %next, %n
  br i1 %more, label %loop, label %exit

exit:
  ret void
}
