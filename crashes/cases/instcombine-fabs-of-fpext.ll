; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f 0x7ff8a0fd --undef ones
; affects: 15 16 19 22 23
; report: no report found

define double @f(float %a1) {
entry:
  %v1 = fpext float %a1 to double
  %v2 = call double @llvm.fabs.f64(double %v1)
  ret double %v2
}

declare double @llvm.fabs.f64(double)
