; pipeline: function(loop(loop-reduce))
; verdict: miscompile
; impact: theoretical
; input: --entry f poison
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/174200

target datalayout = "n8:16:32:64"

define void @f(i64 %step) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, %step
  %done = icmp eq i64 %i, 0
  br i1 %done, label %exit, label %loop

exit:
  ret void
}
