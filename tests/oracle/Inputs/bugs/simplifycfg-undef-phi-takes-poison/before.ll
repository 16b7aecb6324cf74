; simplifycfg in LLVM 13 14 15 16 19 22: https://github.com/llvm/llvm-project/issues/189526
declare void @note()

define i16 @pick(i32 %k, i16 %x) {
entry:
  %big = add nsw i16 %x, 30000
  switch i32 %k, label %other [
    i32 3, label %three
    i32 8, label %eight
  ]
other:
  br label %out
three:
  br label %out
eight:
  call void @note()
  br label %out
out:
  %v = phi i16 [ undef, %other ], [ %big, %three ], [ 6, %eight ]
  %r = and i16 %v, 0
  ret i16 %r
}
