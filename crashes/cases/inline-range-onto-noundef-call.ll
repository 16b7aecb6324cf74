; pipeline: cgscc(inline,function-attrs)
; verdict: miscompile
; impact: concrete
; input: --entry f --world 0 --answers 12
; affects: 19 22 23
; report: no report found

declare i16 @ext()

define i16 @wrapper() {
entry:
  %v = call noundef i16 @ext()
  ret i16 %v
}

define void @f() {
entry:
  %unused = call range(i16 0, 7) i16 @wrapper()
  ret void
}
