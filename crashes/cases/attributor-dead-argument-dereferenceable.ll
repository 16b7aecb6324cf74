; pipeline: attributor
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=8:0x0 --world 0
; affects: 15 16 19 22 23
; report: no report found

declare void @ext()

define void @ignore(ptr dereferenceable(8) %p) {
entry:
  call void @ext()
  ret void
}

define void @f(ptr %p) {
entry:
  call void @ignore(ptr %p)
  ret void
}
