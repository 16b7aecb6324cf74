; pipeline: function(loop-unroll<runtime>)
; verdict: miscompile
; impact: native
; input: --entry repeat 0x00000000000000001 --world 0
; affects: 15 16
; report: https://github.com/llvm/llvm-project/issues/80289

declare void @beat()

define void @repeat(i96 %n) {
entry:
  br label %loop

loop:                                             ; preds = %loop, %entry
  %i = phi i96 [ 0, %entry ], [ %i.next, %loop ]
  call void @beat()
  %i.next = add i96 %i, 1
  %more = icmp ne i96 %i.next, %n
  br i1 %more, label %loop, label %out

out:                                              ; preds = %loop
  ret void
}
