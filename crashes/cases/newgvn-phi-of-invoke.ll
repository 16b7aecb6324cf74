; pipeline: function(newgvn)
; verdict: invalid
; affects: 15 16 19 22 23
; report: no report found

declare i32 @ext()
declare i32 @__gxx_personality_v0(...)

define i32 @f() personality ptr @__gxx_personality_v0 {
entry:
  %v = invoke i32 @ext() to label %join unwind label %pad

pad:
  %e = landingpad { ptr, i32 } cleanup
  br i1 true, label %leave, label %join

leave:
  ret i32 0

join:
  %r = phi i32 [ %v, %entry ], [ 0, %pad ]
  ret i32 %r
}
