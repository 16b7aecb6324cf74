; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f.1 0,1
; affects: 19 22 23
; report: no report found

define <2 x i1> @f.1(<2 x i8> %a1) {
entry:
  %v1 = add <2 x i8> %a1, <i8 0, i8 undef>
  %v2 = icmp ult <2 x i8> %v1, splat (i8 -1)
  %v3 = icmp sgt <2 x i8> %a1, zeroinitializer
  %v4 = or <2 x i1> %v2, %v3
  ret <2 x i1> %v4
}
