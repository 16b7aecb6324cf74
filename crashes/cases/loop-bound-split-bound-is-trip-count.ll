; pipeline: function(loop(loop-bound-split))
; verdict: miscompile
; impact: native
; input: --entry f A --object A=1:0x0
; affects: 15 16 19 22 23
; report: no report found

define void @f(ptr %p) {
entry:
  br label %loop

loop:
  %i = phi i8 [ -127, %entry ], [ %next, %latch ]
  %done = icmp uge i8 %i, -100
  br i1 %done, label %exit, label %body

body:
  %low = icmp ule i8 %i, -100
  br i1 %low, label %then, label %else

then:
  br label %latch

else:
  br label %latch

latch:
  %v = phi i8 [ 1, %then ], [ 0, %else ]
  store i8 %v, ptr %p, align 1
  %next = add i8 %i, 1
  br label %loop

exit:
  ret void
}
