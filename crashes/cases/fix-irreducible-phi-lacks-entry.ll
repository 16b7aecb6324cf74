; pipeline: function(fix-irreducible)
; verdict: invalid
; affects: 15 16 19 22 23
; report: no report found

define void @f(i1 %c) {
entry:
  br i1 %c, label %left, label %right

left:
  %v = phi i8 [ 0, %entry ], [ %v, %left ], [ 0, %right ]
  br i1 %c, label %left, label %right

right:
  br label %left
}
