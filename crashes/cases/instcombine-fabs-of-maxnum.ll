; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f.1 0x7ff3268e80fe913f --undef ones
; affects: 15 16 19 22 23
; report: no report found
; variant-of: instcombine-nnan-from-minnum

declare double @llvm.maxnum.f64(double, double)

declare double @fabs(double)

define double @f.1(double %a1) {
entry:
  %v1 = call double @llvm.maxnum.f64(double %a1, double 1.000000e+00)
  %v2 = call double @fabs(double %v1)
  ret double %v2
}
