; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: theoretical
; input: --entry f
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/64099

define <2 x i8> @f() {
entry:
  br label %b1

b1:                                               ; preds = %entry
  %v1 = phi i8 [ 0, %entry ]
  %v2 = phi i8 [ 0, %entry ]
  %v3 = insertelement <2 x i8> undef, i8 %v2, i64 0
  ret <2 x i8> %v3
}

!passfuzz.options = !{!0}

!0 = !{!"-slp-threshold=-2"}
