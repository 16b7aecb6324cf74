; pipeline: function(loop(loop-reduce))
; verdict: miscompile
; impact: theoretical
; input: --entry f
; affects: 22 23
; report: no report found

target datalayout = "n8:16:32:64"

define void @f() {
entry:
  br label %loop

loop:
  %i = phi i32 [ -1073741825, %entry ], [ %next, %latch ]
  %more = icmp samesign ne i32 %i, -1073741839
  br i1 %more, label %latch, label %exit

latch:
  %next = add i32 %i, -2
  br label %loop

exit:
  ret void
}
