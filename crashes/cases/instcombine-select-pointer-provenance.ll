; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry prefer A B+-256 --object A=1:0x0 --object B=1:0x0
; affects: 15 16 19
; report: https://github.com/llvm/llvm-project/issues/115574

define ptr @prefer(ptr %mine, ptr %other) {
entry:
  %same = icmp eq ptr %mine, %other
  %p = select i1 %same, ptr %mine, ptr %other
  ret ptr %p
}
