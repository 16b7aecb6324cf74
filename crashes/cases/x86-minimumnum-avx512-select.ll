; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x7fc00000 0
; codegen: yes
; affects: 22 23
; report: no report found
; variant-of: x86-maximumnum-avx512-nan

target triple = "x86_64-unknown-linux-gnu"

define float @f(float %a1, i1 %a2) #0 {
entry:
  %v5 = select i1 %a2, float 1.000000e+00, float 0.000000e+00
  %v15 = call float @llvm.minimumnum.f32(float %a1, float %v5)
  ret float %v15
}

declare float @llvm.minimumnum.f32(float, float)

attributes #0 = { "target-cpu"="x86-64-v4" }
