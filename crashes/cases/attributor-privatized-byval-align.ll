; pipeline: attributor
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 15 16 19 22 23
; report: no report found

@g = global i16 0, align 16

define internal void @read(ptr byval(i16) %p) {
entry:
  %v = load volatile i16, ptr %p, align 2
  ret void
}

define void @f() {
entry:
  call void @read(ptr byval(i16) @g)
  ret void
}
