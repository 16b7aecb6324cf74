; pipeline: attributor
; verdict: miscompile
; impact: theoretical
; input: --entry f poison 1
; affects: 15 16 19 22 23
; report: no report found

define i8 @f(i8 %x, i1 %c) {
entry:
  br i1 %c, label %exit, label %set

set:
  br label %exit

exit:
  %r = phi i8 [ %x, %set ], [ undef, %entry ]
  ret i8 %r
}
