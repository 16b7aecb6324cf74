; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x0
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/115890

define double @f(double %a1) {
entry:
  %v1 = call double @llvm.maximumnum.f64(double nofpclass(zero) 1.000000e+00, double %a1)
  ret double %v1
}

declare double @llvm.maximumnum.f64(double, double)
