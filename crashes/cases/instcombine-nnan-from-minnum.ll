; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f.3 0xfff1fb289b1d34e5 --undef ones
; affects: 23
; report: no report found

declare double @llvm.minnum.f64(double, double)

define double @f.3(double %a1) {
entry:
  %v1 = call double @llvm.minnum.f64(double %a1, double 0.000000e+00)
  %v2 = fdiv double %v1, 2.000000e+00
  ret double %v2
}
