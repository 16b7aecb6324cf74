; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A 0x0,0x7f99 --object A=4:0x0
; codegen: yes
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/97896
; variant-of: x86-store-bfloat-quiets-nan

target triple = "x86_64-unknown-linux-gnu"

define i16 @f(ptr %p, <2 x bfloat> %a1) {
entry:
  %v5 = atomicrmw or ptr %p, i16 1 seq_cst, align 2
  store <2 x bfloat> %a1, ptr %p, align 4
  ret i16 %v5
}
