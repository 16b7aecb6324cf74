; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f.4 -1486750602,0,0,0 --world 554 --undef random
; affects: 22 23
; report: no report found

define <4 x i32> @f.4(<4 x i32> %a1) {
entry:
  %v1 = icmp ugt <4 x i32> %a1, <i32 undef, i32 0, i32 0, i32 0>
  %v2 = select <4 x i1> %v1, <4 x i32> zeroinitializer, <4 x i32> %a1
  %v3 = and <4 x i32> %v2, <i32 1, i32 1, i32 0, i32 0>
  ret <4 x i32> %v3
}
