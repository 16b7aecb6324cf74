; pipeline: function(reg2mem)
; verdict: miscompile
; impact: native
; input: --entry f --world 0
; affects: 15 16 19 22 23
; report: no report found

declare i8 @ext()
declare i32 @__gxx_personality_v0(...)

define i8 @f() personality ptr @__gxx_personality_v0 {
entry:
  %v = invoke i8 @ext() to label %ok unwind label %pad

ok:
  %same = phi i8 [ %v, %entry ]
  ret i8 %same

pad:
  %e = landingpad { ptr, i32 } cleanup
  ret i8 0
}
