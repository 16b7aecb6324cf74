; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f 1
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/180456
; variant-of: slp-vectorizer-wrong-identity

target triple = "x86_64-unknown-linux-gnu"

define <2 x i8> @f(i8 %a1) #0 {
entry:
  %v1 = add i8 0, %a1
  %v2 = and i8 1, 0
  %v3 = insertelement <2 x i8> zeroinitializer, i8 %v1, i64 0
  %v4 = insertelement <2 x i8> %v3, i8 %v2, i64 1
  ret <2 x i8> %v4
}

attributes #0 = { "target-cpu"="x86-64-v3" }
