; pipeline: function(unify-loop-exits)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0 0
; affects: 22 23
; report: no report found

define i16 @f(i1 %c, i1 %d) {
entry:
  br label %loop

loop:
  br i1 %c, label %latch, label %early

latch:
  br i1 %d, label %loop, label %late

late:
  ret i16 0

early:
  %v = phi i16 [ undef, %loop ]
  ret i16 %v
}
