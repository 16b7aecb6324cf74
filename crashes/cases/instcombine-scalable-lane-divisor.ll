; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f 0,0 --vscale 1
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/97053

define i16 @f(<vscale x 2 x i16> %a1) {
entry:
  %v1 = udiv <vscale x 2 x i16> %a1, splat (i16 255)
  %v2 = extractelement <vscale x 2 x i16> %v1, i64 5
  ret i16 %v2
}
