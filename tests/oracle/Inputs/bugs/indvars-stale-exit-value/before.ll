; loop(indvars,loop-deletion) in LLVM 19 22: https://github.com/llvm/llvm-project/issues/197240
define i32 @retry(i32 %from) {
entry:
  br label %outer
outer:
  %cur = phi i32 [ %from, %entry ], [ %nxt.out, %again ]
  br label %inner
inner:
  %nxt = add nsw i32 %cur, -51
  switch i32 %cur, label %tail [
    i32 57, label %again
    i32 56, label %stuck
  ]
again:
  %nxt.out = phi i32 [ %nxt, %inner ]
  br label %outer
stuck:
  ret i32 -1
tail:
  br i1 false, label %inner, label %out
out:
  %last = phi i32 [ %nxt, %tail ]
  ret i32 %last
}
