; pipeline: function(jump-threading,simplifycfg)
; verdict: crash
; affects: 19 22 23
; report: no report found

define void @f() personality ptr @__gxx_personality_v0 {
entry:
  %v1 = invoke range(i32 -1, 0) i32 @ext(<2 x i32> zeroinitializer, ptr null, ptr null)
          to label %b1 unwind label %b3

b1:                                               ; preds = %entry
  switch i32 %v1, label %b2 [
  ]

b2:                                               ; preds = %b1
  ret void

b3:                                               ; preds = %entry
  %v2 = landingpad { ptr, i32 }
          catch ptr null
  ret void
}

declare i32 @ext(<2 x i32>, ptr, ptr) #0

declare i32 @__gxx_personality_v0(...)

attributes #0 = { willreturn memory(read) }
