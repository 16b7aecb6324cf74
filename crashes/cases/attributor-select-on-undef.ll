; pipeline: attributor
; verdict: miscompile
; impact: theoretical
; input: --entry f A --object A=1:0x0
; affects: 19 22 23
; report: no report found

define void @f(ptr %p) {
entry:
  %c = icmp sgt i8 undef, 0
  %zero = select i1 %c, i8 0, i8 0
  store i8 %zero, ptr %p, align 1
  ret void
}
