; instcombine in LLVM 13 14 15 16: https://github.com/llvm/llvm-project/issues/112666
define i32 @offset(i32 %base, i32 %d, i1 %flip) {
entry:
  %nd = sub nsw i32 0, %d
  %s = select i1 %flip, i32 %nd, i32 %d
  %r = sub i32 %base, %s
  ret i32 %r
}
