; pipeline: function(loop(loop-bound-split))
; verdict: crash
; affects: 16 19 22 23
; report: no report found

define void @f() {
entry:
  br label %first

first:
  %i = phi i32 [ 0, %entry ], [ %i.next, %first ]
  %low = trunc i32 %i to i8
  %i.next = add i32 %i, 1
  br i1 false, label %first, label %second

second:
  %j = phi i32 [ 0, %first ], [ %j.next, %latch ]
  %more = icmp ne i32 %j, 0
  br i1 %more, label %body, label %exit

body:
  %split = icmp ne i8 %low, 0
  br i1 %split, label %then, label %latch

then:
  br label %latch

latch:
  %j.next = add i32 %j, 1
  br label %second

exit:
  ret void
}
