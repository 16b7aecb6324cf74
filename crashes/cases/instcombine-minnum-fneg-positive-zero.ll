; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f.2 0x8000000000000006 0x8000000000000001
; affects: 15 16 19 22 23
; report: no report found

declare double @llvm.minnum.f64(double, double)

define double @f.2(double %a1, double %a2) #0 {
entry:
  %v1 = fneg double %a1
  %v2 = fneg double %a2
  %v3 = call double @llvm.minnum.f64(double %v1, double %v2)
  ret double %v3
}

attributes #0 = { "denormal-fp-math"="positive-zero,positive-zero" }
