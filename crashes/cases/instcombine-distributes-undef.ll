; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f.2 0,1,0
; affects: 19 22 23
; report: no report found

define <3 x i8> @f.2(<3 x i8> %a1) {
entry:
  %v1 = add <3 x i8> %a1, <i8 1, i8 1, i8 0>
  %v2 = mul <3 x i8> %v1, <i8 0, i8 undef, i8 0>
  ret <3 x i8> %v2
}
