; pipeline: function(loop(indvars))
; verdict: miscompile
; impact: theoretical
; input: --entry f 0 poison
; affects: 15 16 19 22 23
; report: no report found
; variant-of: indvars-exit-value-poison-step

define i32 @f(i32 %a1, i32 %a2) {
entry:
  br label %b1

b1:
  %v1 = phi i32 [ %v3, %b1 ], [ 0, %entry ]
  %v2 = phi i32 [ %v4, %b1 ], [ 0, %entry ]
  %v3 = add i32 %v1, 1
  %v4 = add i32 %v2, %a2
  %v5 = icmp ult i32 %v3, %a1
  br i1 %v5, label %b1, label %b2

b2:
  ret i32 %v2
}
