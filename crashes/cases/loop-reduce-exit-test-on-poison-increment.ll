; pipeline: function(loop(loop-reduce))
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 15 16 19 22 23
; report: no report found

target datalayout = "n8:16:32:64"

define void @f() {
entry:
  br label %loop

loop:
  %down = phi i16 [ 1, %entry ], [ %down.next, %loop ]
  %up = phi i16 [ -1, %entry ], [ %up.next, %loop ]
  %down.next = add i16 %down, -1
  %up.next = add nuw i16 %up, 1
  %more = icmp ne i16 %down.next, 0
  br i1 %more, label %loop, label %exit

exit:
  ret void
}
