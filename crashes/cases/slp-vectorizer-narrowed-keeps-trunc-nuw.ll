; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: theoretical
; input: --entry f.3 1
; affects: 22 23
; report: no report found

define i32 @f.3(i32 %a1) {
entry:
  %v1 = add i32 0, %a1
  %v2 = sext i32 %v1 to i64
  %v3 = sext i32 0 to i64
  %v4 = add i64 %v2, %v3
  %v5 = trunc nuw i64 %v4 to i32
  %v6 = and i32 %v5, 0
  ret i32 %v6
}

!passfuzz.options = !{!0}

!0 = !{!"-slp-threshold=-100"}
