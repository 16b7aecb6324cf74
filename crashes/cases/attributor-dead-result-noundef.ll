; pipeline: attributor
; verdict: miscompile
; impact: concrete
; input: --entry f --world 0
; affects: 15 16 19 22 23
; report: no report found

declare void @ext()
declare void @use(i16)

define internal i16 @zero() {
entry:
  call void @ext()
  ret i16 0
}

define void @f() {
entry:
  %v = call i16 @zero()
  call void @use(i16 %v)
  ret void
}
