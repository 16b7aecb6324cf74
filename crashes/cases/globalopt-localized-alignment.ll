; pipeline: globalopt
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 15 16 19 22 23
; report: no report found

@g = internal global [4 x i8] zeroinitializer, align 8

define i8 @f() #0 {
entry:
  store i8 0, ptr @g, align 1
  %v1 = load i8, ptr @g, align 1
  ret i8 %v1
}

attributes #0 = { norecurse }
