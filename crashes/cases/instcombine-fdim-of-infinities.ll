; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f.5
; affects: 22
; report: https://github.com/llvm/llvm-project/pull/199306

declare float @fdimf(float, float)

define float @f.5() {
entry:
  %v1 = call float @fdimf(float 0x7FF0000000000000, float 0x7FF0000000000000) #0
  ret float %v1
}

attributes #0 = { memory(none) }
