; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry helper.1 1
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/180456
; variant-of: slp-vectorizer-wrong-identity

define <2 x i32> @helper.1(i32 %a1) {
entry:
  %v1 = mul i32 0, 0
  %v2 = add i32 %a1, 0
  %v3 = insertelement <2 x i32> zeroinitializer, i32 %v1, i64 0
  %v4 = insertelement <2 x i32> %v3, i32 %v2, i64 1
  ret <2 x i32> %v4
}
