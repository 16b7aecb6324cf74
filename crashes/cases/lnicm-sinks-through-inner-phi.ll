; pipeline: function(loop-mssa(lnicm))
; verdict: invalid
; affects: 15 16 19 22 23
; report: no report found

define i64 @f() {
entry:
  br label %loop

early:
  ret i64 %b

loop:
  %a = add i64 0, 0
  %b = add i64 0, %a
  br i1 false, label %early, label %latch

latch:
  %same = phi i64 [ %b, %loop ]
  br i1 false, label %loop, label %late

late:
  ret i64 %same
}
