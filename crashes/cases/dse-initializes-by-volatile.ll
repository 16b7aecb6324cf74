; pipeline: cgscc(devirt<4>(function-attrs<skip-non-recursive-function-attrs>,function<eager-inv;no-rerun>(dse)))
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=1:0x0
; affects: 22 23
; report: no report found

define void @f(ptr %a2) {
entry:
  store i8 0, ptr %a2, align 1
  store volatile i8 0, ptr %a2, align 1
  br i1 false, label %b1, label %b2

b1:                                               ; preds = %entry
  call void @f(ptr null)
  ret void

b2:                                               ; preds = %entry
  ret void
}
