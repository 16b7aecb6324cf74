; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f 1
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/180456
; variant-of: slp-vectorizer-wrong-identity

define i1 @f(i1 %a1) {
entry:
  %v1 = or i1 %a1, false
  %v2 = and i1 false, false
  %v3 = and i1 false, false
  %v4 = add i1 %v1, %v2
  %v5 = add i1 %v4, %v3
  %v6 = add i1 %v5, false
  ret i1 %v6
}
