; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0
; affects: 23
; report: https://github.com/llvm/llvm-project/pull/219662
; variant-of: slp-vectorizer-undef-operand-to-poison

define i16 @f(i16 %a1) {
entry:
  %v1 = add i16 %a1, %a1
  %v2 = add i16 1, %a1
  %v3 = add i16 %v1, %v2
  %v4 = add i16 %v3, %v3
  %v5 = add i16 %v3, 0
  %v6 = call i16 @llvm.expect.i16(i16 0, i16 0)
  %v7 = or i16 undef, %v6
  %v8 = and i16 %v7, %v5
  %v9 = add i16 %v8, %v4
  ret i16 %v9
}

declare i16 @llvm.expect.i16(i16, i16)

!passfuzz.options = !{!0}

!0 = !{!"-slp-threshold=-100"}
