; mergefunc in LLVM 15 16: https://github.com/llvm/llvm-project/blob/main/llvm/test/Transforms/MergeFunc/mergefunc-preserve-nonnull.ll
define i1 @a_strict(ptr %pp) {
entry:
  %p = load ptr, ptr %pp, !nonnull !0
  %z = icmp eq ptr %p, null
  ret i1 %z
}

define i1 @b_plain(ptr %pp) {
entry:
  %p = load ptr, ptr %pp
  %z = icmp eq ptr %p, null
  ret i1 %z
}

!0 = !{}
