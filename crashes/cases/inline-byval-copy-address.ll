; pipeline: cgscc(inline)
; verdict: miscompile
; impact: native
; input: --entry f A --object A=4:0x0
; affects: 15 16 19 22 23
; report: no report found

define i32 @helper(ptr byval([4 x i8]) %a1, ptr %a2) #0 {
entry:
  %v1 = icmp ne ptr %a2, %a1
  br i1 %v1, label %b2, label %b1

b1:                                               ; preds = %entry
  ret i32 0

b2:                                               ; preds = %entry
  ret i32 1
}

define i32 @f(ptr %a1) {
entry:
  %v1 = call i32 @helper(ptr byval([4 x i8]) %a1, ptr %a1)
  ret i32 %v1
}

attributes #0 = { memory(none) }
