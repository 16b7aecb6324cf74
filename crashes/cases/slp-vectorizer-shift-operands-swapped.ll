; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f.1 1
; affects: 22
; report: https://github.com/llvm/llvm-project/pull/185230

define i32 @f.1(i32 %a1) {
entry:
  %v1 = shl i32 0, 0
  %v2 = mul i32 1, %a1
  %v3 = add i32 %v1, %v2
  ret i32 %v3
}

!passfuzz.options = !{!0}

!0 = !{!"-slp-threshold=-99999"}
