; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f 0x0,0x8001 --undef ones
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/93769
; variant-of: instcombine-fneg-arcp-into-fdiv

define <2 x half> @f(<2 x half> %a1) {
entry:
  %v1 = fdiv <2 x half> zeroinitializer, %a1
  %v2 = fneg arcp <2 x half> %v1
  ret <2 x half> %v2
}
