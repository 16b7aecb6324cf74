; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f 0x3fe4000000000000
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/93769

define double @f(double %a1) {
entry:
  %v1 = fdiv double %a1, 3.000000e+00
  %v2 = fneg arcp double %v1
  ret double %v2
}
