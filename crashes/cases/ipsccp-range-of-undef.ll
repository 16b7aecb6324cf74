; pipeline: ipsccp
; verdict: miscompile
; impact: theoretical
; input: --entry f 0,0 1 --undef sign
; affects: 19 22 23
; report: no report found
; variant-of: correlated-propagation-range-of-undef

define <2 x i8> @f(<2 x i8> range(i8 -126, 127) %a1, i1 %a2) {
entry:
  br label %b1

b1:                                               ; preds = %b3, %entry
  %v1 = phi i32 [ 0, %entry ], [ 4, %b3 ]
  switch i32 %v1, label %b4 [
    i32 0, label %b2
    i32 1, label %b3
  ]

b2:                                               ; preds = %b1
  br label %b3

b3:                                               ; preds = %b2, %b1
  %v2 = phi <2 x i8> [ zeroinitializer, %b2 ], [ %a1, %b1 ]
  br i1 %a2, label %b1, label %b4

b4:                                               ; preds = %b3, %b1
  %v3 = phi <2 x i8> [ undef, %b1 ], [ %v2, %b3 ]
  ret <2 x i8> %v3
}
