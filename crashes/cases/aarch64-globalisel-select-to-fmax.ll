; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry kernel 0x7ff27d5de4cc2b25
; codegen: yes
; llvm-options: -global-isel
; affects: 16 19 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define double @kernel(double %a1) {
entry:
  %v1 = fcmp ogt double 0.000000e+00, %a1
  %v2 = select i1 %v1, double 0.000000e+00, double %a1
  ret double %v2
}
