; pipeline: function(vector-combine)
; verdict: miscompile
; impact: theoretical
; input: --entry f 1,0
; affects: 22 23
; report: https://github.com/llvm/llvm-project/issues/192607
; variant-of: vector-combine-flags-on-existing-scalar

define i16 @f(<2 x i16> %a1) {
entry:
  %v1 = or <2 x i16> %a1, %a1
  %v2 = extractelement <2 x i16> %v1, i64 0
  %v3 = extractelement <2 x i16> %v1, i64 0
  %v4 = or disjoint i16 %v3, %v3
  ret i16 %v2
}
