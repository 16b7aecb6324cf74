; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A 0x0,0x0,0x0,0x0,0xffb9,0x0,0x0,0x0 --object A=16:0x0
; codegen: yes
; level: 0
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/97896

target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, <8 x bfloat> %a1) {
entry:
  store <8 x bfloat> %a1, ptr %p, align 16
  ret void
}
