; pipeline: attributor
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=8:0x0
; affects: 15 16 19 22 23
; report: no report found

define ptr @copy(ptr byval(i64) %p) {
entry:
  ret ptr %p
}

define ptr @f(ptr %p) {
entry:
  %q = call ptr @copy(ptr byval(i64) %p)
  ret ptr %q
}
