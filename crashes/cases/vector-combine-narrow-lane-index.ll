; pipeline: function(vector-combine)
; verdict: miscompile
; impact: native
; input: --entry helper A --object A=8:0x0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/212468

define i8 @helper(ptr %a1) {
entry:
  %v1 = load <5 x i8>, ptr %a1, align 8
  %v2 = extractelement <5 x i8> %v1, i3 -4
  ret i8 %v2
}
