; pipeline: function(loop-mssa(licm))
; verdict: miscompile
; impact: theoretical
; input: --entry below 0
; affects: 22
; report: https://github.com/llvm/llvm-project/pull/200344

define void @below(i16 %start) {
entry:
  br label %loop

loop:                                             ; preds = %loop, %entry
  %i = phi i16 [ %start, %entry ], [ 0, %loop ]
  %biased = add nsw i16 %i, 1
  %lt = icmp samesign slt i16 %biased, 0
  br i1 %lt, label %loop, label %out

out:                                              ; preds = %loop
  ret void
}
