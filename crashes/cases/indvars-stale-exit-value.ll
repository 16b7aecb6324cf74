; pipeline: function(loop(indvars,loop-deletion))
; verdict: miscompile
; impact: native
; input: --entry retry
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/197240

define i32 @retry() {
entry:
  br label %outer

outer:                                            ; preds = %inner, %entry
  %cur = phi i32 [ 0, %entry ], [ %nxt, %inner ]
  br label %inner

inner:                                            ; preds = %tail, %outer
  %nxt = add i32 %cur, 1
  switch i32 %cur, label %tail [
    i32 57, label %outer
    i32 56, label %stuck
  ]

stuck:                                            ; preds = %inner
  ret i32 0

tail:                                             ; preds = %inner
  br i1 false, label %inner, label %out

out:                                              ; preds = %tail
  ret i32 %nxt
}
