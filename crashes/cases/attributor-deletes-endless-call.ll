; pipeline: attributor
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 15 16 19 22 23
; report: no report found

define void @spin() {
entry:
  br label %loop

loop:
  br label %loop
}

define void @f() {
entry:
  call void @spin()
  ret void
}
