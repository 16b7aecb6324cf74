; pipeline: function(vector-combine)
; verdict: miscompile
; impact: native
; input: --entry f A -4 --object A=8:0x0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/212468
; variant-of: vector-combine-narrow-lane-index

define void @f(ptr %a1, i3 %a2) {
entry:
  %v1 = urem i3 %a2, -3
  %v2 = load <5 x i8>, ptr %a1, align 8
  %v3 = insertelement <5 x i8> %v2, i8 0, i3 %v1
  store <5 x i8> %v3, ptr %a1, align 8
  ret void
}
