; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f A 0 --object A=4:0x0
; affects: 15 16 19 22 23
; report: no report found

@g.2 = global i32 0

define i8 @f(ptr %a2, i1 %a1) {
entry:
  store i32 0, ptr %a2, align 4
  %spec.select = select i1 %a1, ptr %a2, ptr @g.2
  call void @free(ptr %a2)
  %v3 = load i8, ptr %spec.select, align 1
  ret i8 %v3
}

declare void @free(ptr)
