; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x8000 0x8002
; affects: 15 16 19 22 23
; report: no report found

declare half @llvm.fmuladd.f16(half, half, half)

define half @f(half %a1, half %a2) #0 {
entry:
  %v1 = fneg half %a1
  %v2 = fneg half %a2
  %v3 = call half @llvm.fmuladd.f16(half %v1, half %v2, half %a1)
  ret half %v3
}

attributes #0 = { "denormal-fp-math"="positive-zero,positive-zero" }
