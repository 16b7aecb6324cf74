; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f.4
; affects: 19 22 23
; report: no report found
; variant-of: slp-vectorizer-first-lane-undef

define i32 @f.4() {
entry:
  %v1 = extractelement <8 x i32> zeroinitializer, i64 0
  %v2 = extractelement <8 x i32> zeroinitializer, i64 0
  %v3 = add i32 %v1, %v2
  %v4 = extractelement <8 x i32> zeroinitializer, i64 0
  %v5 = extractelement <8 x i32> <i32 poison, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>, i64 1
  %v6 = add i32 %v5, %v4
  %v7 = add i32 %v3, %v6
  ret i32 %v7
}
