; pipeline: function(lcssa)
; verdict: invalid
; affects: 15 16 19 22 23
; report: no report found

define float @f() personality ptr @__gxx_personality_v0 {
entry:
  br i1 false, label %b1, label %b6

b1:
  %v1 = invoke float @ext()
          to label %b4 unwind label %b3

b2:
  br label %b6

b3:
  %v2 = landingpad { ptr, i32 }
          cleanup
  br label %b4

b4:
  br i1 false, label %b5, label %b1

b5:
  ret float 0.000000e+00

b6:
  %v3 = phi float [ 0.000000e+00, %entry ], [ %v1, %b2 ]
  ret float %v3
}

declare float @ext()

declare i32 @__gxx_personality_v0(...)
