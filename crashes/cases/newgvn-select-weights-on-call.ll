; pipeline: function(newgvn)
; verdict: invalid
; affects: 22 23
; report: no report found

declare i8 @ext()

define i8 @f() {
entry:
  %v = call i8 @ext()
  %same = select i1 false, i8 0, i8 %v, !prof !0
  %zero = select i1 false, i8 %same, i8 0
  ret i8 %zero
}

!0 = !{!"branch_weights", i32 1, i32 0}
