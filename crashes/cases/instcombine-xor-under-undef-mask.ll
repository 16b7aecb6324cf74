; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f.3 0,1
; affects: 19 22 23
; report: no report found

define <2 x i64> @f.3(<2 x i64> %a1) {
entry:
  %v1 = xor <2 x i64> %a1, splat (i64 1)
  %v2 = and <2 x i64> %v1, <i64 0, i64 undef>
  ret <2 x i64> %v2
}
