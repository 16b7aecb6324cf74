; pipeline: function(tailcallelim)
; verdict: miscompile
; impact: theoretical
; input: --entry f 98
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/200624

define i8 @f(i8 %a1) {
entry:
  %v1 = icmp eq i8 %a1, 0
  br i1 %v1, label %b2, label %b1

b1:
  %v2 = add i8 %a1, 1
  %v3 = call i8 @f(i8 %v2)
  %v4 = add nsw i8 %v3, 1
  br label %b2

b2:
  %v5 = phi i8 [ -125, %entry ], [ %v4, %b1 ]
  ret i8 %v5
}
