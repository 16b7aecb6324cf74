; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0xff73 0
; codegen: yes
; affects: 22 23
; report: no report found
; variant-of: x86-maximumnum-avx512-nan

target triple = "x86_64-unknown-linux-gnu"

define half @f(half %a1, i16 %a2) #0 {
entry:
  %v7 = uitofp i16 %a2 to half
  %v10 = call half @llvm.minimumnum.f16(half %v7, half %a1)
  ret half %v10
}

declare half @llvm.minimumnum.f16(half, half)

attributes #0 = { "target-cpu"="x86-64-v4" }
