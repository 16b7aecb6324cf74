; pipeline: ipsccp
; verdict: miscompile
; impact: theoretical
; input: --entry f 1
; affects: 15 16 19 22 23
; report: no report found
; variant-of: sccp-undef-phi-takes-poison-lane

define <2 x i8> @f(i1 %a1) {
entry:
  br i1 %a1, label %b2, label %b1

b1:                                               ; preds = %entry
  br label %b2

b2:                                               ; preds = %b1, %entry
  %v1 = phi <2 x i8> [ <i8 0, i8 poison>, %b1 ], [ undef, %entry ]
  ret <2 x i8> %v1
}
