; loop-mssa(licm) in LLVM 22: https://github.com/llvm/llvm-project/pull/200344
define i16 @below(i16 %start) {
entry:
  br label %loop
loop:
  %i = phi i16 [ %start, %entry ], [ %i.next, %loop ]
  %biased = add nsw i16 %i, 12
  %lt = icmp samesign slt i16 %biased, 20
  %i.next = add i16 %i, 3
  br i1 %lt, label %loop, label %out
out:
  ret i16 %i
}
