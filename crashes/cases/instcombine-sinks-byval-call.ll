; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=4:0x0 --world 0
; affects: 15 16 19 22 23
; report: no report found

define i32 @f(ptr %a1) {
entry:
  %v1 = call i32 @ext(ptr byval(i32) %a1)
  call void @free(ptr %a1)
  br label %b1

b1:
  ret i32 %v1
}

; Function Attrs: nounwind willreturn memory(none)
declare i32 @ext(ptr byval(i32)) #0

declare void @free(ptr)

attributes #0 = { nounwind willreturn memory(none) }
