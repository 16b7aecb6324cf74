; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/180456
; variant-of: slp-vectorizer-wrong-identity

define i16 @f() {
entry:
  %v1 = add i16 1, 0
  %v2 = and i16 0, 1
  %v3 = add i16 %v1, %v2
  ret i16 %v3
}

!passfuzz.options = !{!0}

!0 = !{!"-slp-threshold=-10"}
