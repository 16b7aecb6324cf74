; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: crash
; affects: 15 16 19 22 23
; report: no report found

define i32 @f(i1 %a1) personality ptr @__gxx_personality_v0 {
entry:
  %v1 = invoke <4 x i32> @ext(<4 x i8> zeroinitializer, ptr null, i1 false)
          to label %b1 unwind label %b2

b1:                                               ; preds = %entry
  br label %b3

b2:                                               ; preds = %entry
  %v2 = landingpad { ptr, i32 }
          cleanup
  ret i32 0

b3:                                               ; preds = %b1
  br label %b4

b4:                                               ; preds = %b5, %b3
  %v3 = phi <4 x i32> [ %v1, %b3 ], [ %v4, %b5 ]
  br i1 %a1, label %b5, label %b6

b5:                                               ; preds = %b4
  %v4 = add <4 x i32> %v3, <i32 1, i32 1, i32 0, i32 0>
  br label %b4

b6:                                               ; preds = %b4
  %v5 = extractelement <4 x i32> %v3, i64 0
  %v6 = add i32 0, %v5
  ret i32 %v6
}

declare <4 x i32> @ext(<4 x i8>, ptr, i1)

declare i32 @__gxx_personality_v0(...)
