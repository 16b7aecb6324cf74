; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f 1
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/180456
; variant-of: slp-vectorizer-wrong-identity

@g = global [3 x i8] zeroinitializer

define void @f(i8 %a1) {
entry:
  %v1 = add i8 %a1, 0
  %v2 = mul i8 0, 0
  store i8 %v1, ptr @g, align 1
  store i8 %v2, ptr getelementptr (i8, ptr @g, i64 1), align 1
  ret void
}

!passfuzz.options = !{!0}

!0 = !{!"-slp-min-reg-size=16"}
