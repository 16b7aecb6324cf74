; pipeline: cgscc(function-attrs)
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 19 22
; report: no report found
; variant-of: instcombine-freeze-through-nofpclass

define double @f() {
entry:
  %v1 = call nofpclass(zero) double @llvm.rint.f64(double 0.000000e+00)
  ret double %v1
}

declare double @llvm.rint.f64(double)
