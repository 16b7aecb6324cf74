; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x7ff0000000000001
; codegen: yes
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/issues/176624

target triple = "aarch64-unknown-linux-gnu"

define double @f(double %x) {
entry:
  %below = fcmp ole double %x, 3.000000e+00
  %r = select i1 %below, double %x, double 3.000000e+00
  ret double %r
}
