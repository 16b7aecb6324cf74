; pipeline: attributor
; verdict: miscompile
; impact: concrete
; input: --entry f 0
; affects: 15 16 19 22 23
; report: no report found

define void @f(i64 %x) {
entry:
  %slot = alloca i8, align 1
  %low = trunc i64 %x to i8
  store volatile i8 %low, ptr %slot, align 1
  ret void
}
