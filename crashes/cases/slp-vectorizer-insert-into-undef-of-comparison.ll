; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: theoretical
; input: --entry helper.1 0
; affects: 23
; report: https://github.com/llvm/llvm-project/issues/64099
; variant-of: slp-vectorizer-insert-into-undef

define <5 x i1> @helper.1(i8 %a1) {
entry:
  %v1 = icmp eq i8 %a1, 0
  %v2 = icmp slt i8 0, 0
  br i1 %v2, label %b1, label %b2

b1:                                               ; preds = %entry
  ret <5 x i1> zeroinitializer

b2:                                               ; preds = %entry
  %v3 = insertelement <5 x i1> undef, i1 %v1, i64 0
  ret <5 x i1> %v3
}

!passfuzz.options = !{!0}

!0 = !{!"-slp-threshold=-99999"}
