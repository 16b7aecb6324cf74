; pipeline: function(aggressive-instcombine)
; verdict: crash
; affects: 15 16 19 22 23
; report: no report found

define i8 @f() {
entry:
  br label %join

dead:
  %self = add i32 %self, 0
  br label %join

join:
  %wide = phi i32 [ %self, %dead ], [ 0, %entry ]
  %narrow = trunc i32 %wide to i8
  ret i8 %narrow
}
