; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: theoretical
; input: --entry f --world 0
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/pull/219662
; variant-of: slp-vectorizer-undef-operand-to-poison

define i8 @f() {
entry:
  br label %b1

b1:                                               ; preds = %entry
  %v1 = phi i8 [ 0, %entry ]
  %v2 = phi i8 [ 0, %entry ]
  br label %b2

b2:                                               ; preds = %b1
  %v3 = phi i8 [ %v1, %b1 ]
  %v4 = phi i8 [ undef, %b1 ]
  call void @use(i8 %v4)
  ret i8 %v3
}

declare void @use(i8)

!passfuzz.options = !{!0}

!0 = !{!"-slp-threshold=-99999"}
