; pipeline: mergefunc
; verdict: miscompile
; impact: theoretical
; input: --entry b_plain A --object A=8:0x0
; affects: 15 16
; report: https://github.com/llvm/llvm-project/blob/main/llvm/test/Transforms/MergeFunc/mergefunc-preserve-nonnull.ll

define i1 @a_strict(ptr %pp) {
entry:
  %p = load ptr, ptr %pp, align 8, !nonnull !0
  %z = icmp eq ptr %p, null
  ret i1 %z
}

define i1 @b_plain(ptr %pp) {
entry:
  %p = load ptr, ptr %pp, align 8
  %z = icmp eq ptr %p, null
  ret i1 %z
}

!0 = !{}
