; pipeline: cgscc(function-attrs)
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=4:0x0
; affects: 15 16 19 22 23
; report: no report found

define ptr @copy(ptr byval(i16) %p) {
entry:
  ret ptr %p
}

define ptr @f(ptr %p) {
entry:
  %q = call ptr @copy(ptr byval(i16) %p)
  ret ptr %q
}
