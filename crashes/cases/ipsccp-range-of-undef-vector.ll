; pipeline: ipsccp
; verdict: miscompile
; impact: theoretical
; input: --entry f 0 --undef ones
; affects: 22 23
; report: no report found
; variant-of: correlated-propagation-range-of-undef

define <4 x i32> @f(i32 %a1) {
entry:
  switch i32 %a1, label %b1 [
    i32 0, label %b3
    i32 4096, label %b2
  ]

b1:
  br label %b2

b2:
  %v1 = phi <4 x i32> [ <i32 0, i32 1, i32 0, i32 0>, %entry ], [ zeroinitializer, %b1 ]
  br label %b3

b3:
  %v2 = phi <4 x i32> [ undef, %entry ], [ %v1, %b2 ]
  ret <4 x i32> %v2
}
