; pipeline: attributor
; verdict: miscompile
; impact: theoretical
; input: --entry f poison
; affects: 15 16 19 22 23
; report: no report found

define i8 @f(i1 %c) {
entry:
  %v = select i1 %c, i8 0, i8 1
  ret i8 %v
}
