; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f 1
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/180456
; variant-of: slp-vectorizer-wrong-identity

define i8 @f(i8 %a1) {
entry:
  %v1 = add i8 %a1, 0
  %v2 = and i8 1, 0
  %v3 = add i8 %v2, %v1
  ret i8 %v3
}

!passfuzz.options = !{!0}

!0 = !{!"-slp-threshold=-10"}
