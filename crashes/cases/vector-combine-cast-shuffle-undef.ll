; pipeline: function(vector-combine)
; verdict: miscompile
; impact: theoretical
; input: --entry f
; affects: 22 23
; report: no report found

define <1 x i32> @f() {
entry:
  %v1 = trunc <2 x i64> zeroinitializer to <2 x i32>
  %v2 = shufflevector <2 x i32> %v1, <2 x i32> undef, <1 x i32> <i32 3>
  ret <1 x i32> %v2
}
