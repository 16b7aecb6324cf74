; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f 0x0
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/191653

define float @f(float %a1) {
entry:
  %v1 = fdiv float %a1, 0xFFF0000000000000
  %v2 = fneg ninf float %v1
  ret float %v2
}
