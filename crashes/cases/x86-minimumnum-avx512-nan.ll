; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0 0xfff8000000000000
; codegen: yes
; affects: 22 23
; report: no report found
; variant-of: x86-maximumnum-avx512-nan

target triple = "x86_64-unknown-linux-gnu"

define double @f(i64 %a, double %a1) #0 {
entry:
  %v2 = sitofp i64 %a to double
  %v3 = call double @llvm.minimumnum.f64(double %a1, double %v2)
  ret double %v3
}

declare double @llvm.minimumnum.f64(double, double)

attributes #0 = { "target-cpu"="x86-64-v4" }
