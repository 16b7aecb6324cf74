; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f.4 --undef ones
; affects: 15 16 19 22 23
; report: no report found

declare double @copysign(double, double)

define double @f.4() {
entry:
  %v1 = call double @copysign(double 0x7FF8000000000000, double 0.000000e+00)
  ret double %v1
}
