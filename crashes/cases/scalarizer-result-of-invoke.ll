; pipeline: function(scalarizer)
; verdict: invalid
; affects: 15 16 19 22 23
; report: no report found

declare <2 x i16> @ext()
declare i32 @__gxx_personality_v0(...)

define i16 @f() personality ptr @__gxx_personality_v0 {
entry:
  %v = invoke <2 x i16> @ext() to label %ok unwind label %pad

ok:
  %lane = extractelement <2 x i16> %v, i64 0
  ret i16 %lane

pad:
  %e = landingpad { ptr, i32 } cleanup
  ret i16 0
}
