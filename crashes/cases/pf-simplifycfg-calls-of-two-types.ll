; pipeline: function(pf-simplifycfg)
; verdict: miscompile
; affects: none
;
; The calls must not be merged: only one of them has the type of the callee.

define void @callee(i8 %x) {
  ret void
}

define void @f(i1 %c) {
  br i1 %c, label %left, label %right

left:
  call void (i8, ...) @callee(i8 0)
  ret void

right:
  call void @callee(i8 0)
  ret void
}
