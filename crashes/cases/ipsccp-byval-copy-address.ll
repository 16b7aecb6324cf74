; pipeline: ipsccp
; verdict: miscompile
; impact: native
; input: --entry f @g
; affects: 15 16 19 22 23
; report: no report found

@g = global { i32, i32, i64 } zeroinitializer

define internal i32 @helper(ptr %a1, ptr byval({ i32, i32, i64 }) %a2) #0 {
entry:
  %v1 = icmp eq ptr %a2, %a1
  %v2 = select i1 %v1, i32 1, i32 0
  ret i32 %v2
}

define i32 @f(ptr %a1) {
entry:
  %v1 = call i32 @helper(ptr %a1, ptr byval({ i32, i32, i64 }) @g)
  ret i32 %v1
}

attributes #0 = { memory(none) }
