; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f.2 0,0,0,0,0,0,0,-1 --undef ones
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/113301

define <8 x i16> @f.2(<8 x i16> %a1) {
entry:
  %v1 = icmp eq <8 x i16> %a1, <i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 undef>
  %v2 = udiv <8 x i16> %a1, splat (i16 -2)
  %v3 = select <8 x i1> %v1, <8 x i16> %v2, <8 x i16> <i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 1>
  ret <8 x i16> %v3
}
