; pipeline: iroutliner
; verdict: miscompile
; impact: theoretical
; input: --entry plain --world 0
; affects: 15 16 19 22 23
; report: no report found

declare void @use(i8)

define void @flagged() {
entry:
  %v = add nuw i8 -1, 1
  call void @use(i8 %v)
  call void @use(i8 0)
  ret void
}

define void @plain() {
entry:
  %v = add i8 -1, 1
  call void @use(i8 %v)
  call void @use(i8 0)
  ret void
}
