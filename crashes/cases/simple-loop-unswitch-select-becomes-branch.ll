; pipeline: function(loop(simple-loop-unswitch<nontrivial>))
; verdict: miscompile
; impact: theoretical
; input: --entry f poison 1
; affects: 19 22 23
; report: no report found

define i8 @f(i8 %x, i1 %c) {
entry:
  br label %loop

loop:
  %nonzero = icmp ne i8 %x, 0
  %both = select i1 %c, i1 %nonzero, i1 false
  %v = select i1 %both, i8 1, i8 2
  br i1 false, label %loop, label %exit

exit:
  ret i8 %v
}
