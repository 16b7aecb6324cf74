; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0xffffffff
; codegen: yes
; affects: 19 22 23
; report: no report found
; variant-of: aarch64-fptrunc-bfloat-nan

target triple = "aarch64-unknown-linux-gnu"

define bfloat @f(float %a1) {
entry:
  %v10 = call float @llvm.fmuladd.f32(float %a1, float 0.000000e+00, float 0.000000e+00)
  %v11 = fptrunc float %v10 to bfloat
  ret bfloat %v11
}

declare float @llvm.fmuladd.f32(float, float, float)
