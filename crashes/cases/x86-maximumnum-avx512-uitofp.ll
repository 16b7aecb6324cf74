; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0 0xfffbf5bae260feb9
; codegen: yes
; affects: 22 23
; report: no report found
; variant-of: x86-maximumnum-avx512-nan

target triple = "x86_64-unknown-linux-gnu"

define double @f(i64 %b, double %e) #0 {
entry:
  %v0 = uitofp i64 %b to double
  %v6 = call double @llvm.maximumnum.f64(double %v0, double %e)
  ret double %v6
}

declare double @llvm.maximumnum.f64(double, double)

attributes #0 = { "target-cpu"="x86-64-v4" }
