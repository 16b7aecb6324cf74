; pipeline: function(instcombine<no-verify-fixpoint>,libcalls-shrinkwrap)
; verdict: miscompile
; impact: concrete
; input: --entry f 0x7ff8000000000000
; affects: 15 16 19 22 23
; report: no report found

define void @f(double %a1) {
entry:
  %v1 = call nnan double @pow(double 5.000000e-01, double %a1)
  ret void
}

declare double @pow(double, double)
