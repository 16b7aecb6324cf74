; pipeline: function(loop-versioning)
; verdict: invalid
; affects: 19 22 23
; report: no report found

define i1 @f(i32 %n) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br label %latch

dead:
  br label %latch

latch:
  %v = phi i1 [ false, %loop ], [ false, %dead ]
  %next = add i32 %i, 1
  %more = icmp sle i32 %i, %n
  br i1 %more, label %loop, label %exit

exit:
  ret i1 %v
}
