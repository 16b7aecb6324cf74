; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f 0xfff0000000000000
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/93769
; variant-of: instcombine-fneg-arcp-into-fdiv

define double @f(double %a1) {
entry:
  %v1 = fsub double %a1, %a1
  %v2 = fadd double %v1, 1.000000e+00
  %v3 = fneg reassoc nsz double %v2
  ret double %v3
}
