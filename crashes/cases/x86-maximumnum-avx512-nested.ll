; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry kernel 0x7ff8000000000000
; codegen: yes
; affects: 22 23
; report: no report found
; variant-of: x86-maximumnum-avx512-nan

target triple = "x86_64-unknown-linux-gnu"

define double @kernel(double %a1) #0 {
entry:
  %v1 = call double @llvm.maximumnum.f64(double %a1, double 0.000000e+00)
  %v2 = call double @llvm.maximumnum.f64(double %v1, double %a1)
  ret double %v2
}

declare double @llvm.maximumnum.f64(double, double)

attributes #0 = { "target-cpu"="x86-64-v4" }
