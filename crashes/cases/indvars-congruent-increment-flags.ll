; pipeline: function(loop(indvars))
; verdict: miscompile
; impact: theoretical
; affects: 15
; report: https://github.com/llvm/llvm-project/issues/59777

define i8 @pair(i8 %from, i1 %strict) {
entry:
  br label %loop
loop:
  %a = phi i8 [ %from, %entry ], [ %a.next, %loop ]
  %b = phi i8 [ %from, %entry ], [ %b.next, %loop ]
  %a.next = add nsw i8 %a, 50
  %b.next = add i8 %b, 50
  %v = select i1 %strict, i8 %a.next, i8 %b.next
  %again = call i1 @step(i8 %v)
  br i1 %again, label %loop, label %out
out:
  ret i8 0
}

declare i1 @step(i8)
