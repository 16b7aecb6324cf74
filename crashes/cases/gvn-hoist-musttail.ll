; pipeline: function(gvn-hoist)
; verdict: invalid
; affects: 15 16 19 22 23
; report: no report found

declare void @pure() nounwind willreturn memory(none)

define void @f() {
entry:
  br i1 false, label %left, label %right

left:
  musttail call void @pure()
  ret void

right:
  call void @pure()
  ret void
}
