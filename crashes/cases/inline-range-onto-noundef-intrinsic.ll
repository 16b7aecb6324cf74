; pipeline: ipsccp,function<eager-inv>(instcombine<max-iterations=1;no-verify-fixpoint>),cgscc(devirt<4>(inline,function-attrs))
; verdict: miscompile
; impact: concrete
; input: --entry twin.2 -9223372036854775808
; affects: 19 22 23
; report: no report found
; variant-of: inline-range-onto-noundef-call

define internal <1 x i64> @twin(<1 x i64> noundef %a1, <1 x i64> %a2) {
entry:
  %v1 = icmp uge <1 x i64> zeroinitializer, %a1
  %v2 = select <1 x i1> %v1, <1 x i64> %a2, <1 x i64> %a1
  ret <1 x i64> %v2
}

define void @twin.2(<1 x i64> %a1) {
entry:
  %v1 = call range(i64 -129, 1125899906842495) <1 x i64> @twin(<1 x i64> %a1, <1 x i64> splat (i64 1))
  ret void
}
