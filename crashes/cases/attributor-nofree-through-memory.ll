; pipeline: attributor
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=8:0x0 --world 0,frees
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/195656

declare void @use(ptr)

define void @f(ptr %p) {
entry:
  store ptr %p, ptr %p, align 8
  %same = load ptr, ptr %p, align 8
  call void @use(ptr %same)
  ret void
}
