; pipeline: function(vector-combine)
; verdict: miscompile
; impact: theoretical
; input: --entry f -1,0,0
; affects: 22 23
; report: https://github.com/llvm/llvm-project/issues/199783

define <6 x i8> @f(<3 x i16> %a1) {
entry:
  %v1 = bitcast <3 x i16> %a1 to <6 x i8>
  %v2 = or disjoint <6 x i8> <i8 0, i8 1, i8 0, i8 0, i8 0, i8 0>, %v1
  ret <6 x i8> %v2
}
