; pipeline: ipsccp
; verdict: miscompile
; impact: native
; input: --entry f -2 --world 0
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/219503

define internal void @helper.1(i16 %a1, i16 %a2, i16 %a3) {
entry:
  %v1 = icmp ne i16 %a1, 0
  br i1 %v1, label %b1, label %b2

b1:
  %v2 = add i16 %a1, 1
  call void @helper.1(i16 %v2, i16 %a3, i16 %a1)
  ret void

b2:
  call void @use(i16 %a2)
  ret void
}

declare void @use(i16)

define void @f(i16 %a1) {
entry:
  call void @helper.1(i16 %a1, i16 0, i16 0)
  ret void
}
