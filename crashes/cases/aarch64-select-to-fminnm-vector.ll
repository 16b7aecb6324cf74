; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x0,0x0,0x0,0x0,0x7ff77372ce3b9531,0x0,0x0
; codegen: yes
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/issues/176624
; variant-of: aarch64-select-to-fminnm

target triple = "aarch64-unknown-linux-gnu"

define <7 x double> @f(<7 x double> %a1) {
entry:
  %v6 = fcmp ole <7 x double> %a1, <double 3.750000e-01, double 1.280000e+02, double 0x7FF0000000000000, double 0x7FF0000000000000, double 3.000000e+00, double -2.560000e+02, double 5.000000e-01>
  %v7 = select <7 x i1> %v6, <7 x double> %a1, <7 x double> <double 3.750000e-01, double 1.280000e+02, double 0x7FF0000000000000, double 0x7FF0000000000000, double 3.000000e+00, double -2.560000e+02, double 5.000000e-01>
  ret <7 x double> %v7
}
