; pipeline: function(newgvn)
; verdict: hang
; affects: 15 16 19 22 23
; report: no report found

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %v = phi i8 [ %x, %entry ], [ %same, %loop ]
  %bit = and i8 1, %v
  %same = or i8 %v, %bit
  br label %loop
}
