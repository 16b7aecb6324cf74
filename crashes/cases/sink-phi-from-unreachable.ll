; pipeline: function(sink)
; verdict: crash
; affects: 16
; report: https://github.com/llvm/llvm-project/issues/68529

define i16 @orphan() {
entry:
  br label %side

side:                                             ; preds = %entry
  %d = add i16 0, 0
  br label %join

island:                                           ; No predecessors!
  br label %join

join:                                             ; preds = %island, %side
  %r = phi i16 [ %d, %island ], [ %d, %side ]
  ret i16 %r
}
