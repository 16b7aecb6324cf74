; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f.4 0,0,0,0
; affects: 19 22 23
; report: no report found
; variant-of: instcombine-implied-undef-lane

define <4 x i1> @f.4(<4 x i64> %a1) {
entry:
  %v1 = icmp ule <4 x i64> %a1, <i64 1, i64 0, i64 0, i64 0>
  %v2 = add <4 x i64> %a1, <i64 undef, i64 5, i64 5, i64 5>
  %v3 = select <4 x i1> %v1, <4 x i64> splat (i64 1), <4 x i64> %v2
  %v4 = icmp ne <4 x i64> %v3, zeroinitializer
  ret <4 x i1> %v4
}
