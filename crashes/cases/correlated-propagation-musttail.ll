; pipeline: function(correlated-propagation)
; verdict: invalid
; affects: 19 22 23
; report: no report found

declare i8 @g()

define i8 @f() {
entry:
  %result = musttail call range(i8 3, 4) i8 @g()
  ret i8 %result
}
