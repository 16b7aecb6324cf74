; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A 0,1 --object A=2:0x0
; codegen: yes
; llvm-options: -global-isel
; affects: 22 23
; report: https://github.com/llvm/llvm-project/pull/136739

target triple = "aarch64-unknown-linux-gnu"

define <2 x i7> @f(ptr %p, <2 x i7> %x) {
entry:
  store <2 x i7> %x, ptr %p, align 2
  %r = call <2 x i7> @reload(ptr %p)
  ret <2 x i7> %r
}

define internal <2 x i7> @reload(ptr %p) {
entry:
  %r = load <2 x i7>, ptr %p, align 2
  ret <2 x i7> %r
}
