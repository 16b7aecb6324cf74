; pipeline: function(sccp)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0
; affects: 15 16 19 22 23
; report: no report found

define <4 x i32> @f(i1 %a1) {
entry:
  br i1 %a1, label %b1, label %b2

b1:                                               ; preds = %entry
  br label %b2

b2:                                               ; preds = %b1, %entry
  %v1 = phi <4 x i32> [ undef, %entry ], [ <i32 0, i32 poison, i32 0, i32 0>, %b1 ]
  ret <4 x i32> %v1
}
