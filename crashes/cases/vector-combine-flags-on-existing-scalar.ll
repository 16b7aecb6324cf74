; pipeline: function(vector-combine)
; verdict: miscompile
; impact: theoretical
; input: --entry f -1
; affects: 22 23
; report: https://github.com/llvm/llvm-project/issues/192607

define <2 x i64> @f(i64 %a1) {
entry:
  %v1 = add i64 %a1, 1
  %v2 = insertelement <2 x i64> zeroinitializer, i64 %v1, i64 0
  %v3 = add nuw <2 x i64> %v2, zeroinitializer
  ret <2 x i64> %v3
}
