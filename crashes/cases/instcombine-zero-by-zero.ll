; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f 0
; affects: 23
; report: https://github.com/llvm/llvm-project/pull/202482

define double @f(i1 %a1) {
entry:
  %v1 = select i1 %a1, double 1.000000e+00, double 0.000000e+00
  %v2 = fdiv double 0.000000e+00, %v1
  %v3 = fadd double %v1, %v2
  %v4 = fmul double %v3, 0.000000e+00
  ret double %v4
}
