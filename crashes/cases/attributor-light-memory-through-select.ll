; pipeline: attributor-light
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=4:0x0
; affects: 19 22 23
; report: no report found

define void @f(ptr %p) {
entry:
  %q = select i1 false, ptr null, ptr %p
  store i32 0, ptr %q, align 4
  ret void
}
