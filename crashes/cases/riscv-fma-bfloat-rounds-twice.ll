; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A --object A=64:0x0,0x0,0xff7fcd7a
; codegen: yes
; affects: 19 22 23
; report: https://github.com/llvm/llvm-project/issues/98389

target triple = "riscv64-unknown-linux-gnu"

define <32 x bfloat> @f(ptr %p) #0 {
entry:
  %v22 = load <32 x bfloat>, ptr %p, align 64
  %v23 = call <32 x bfloat> @llvm.fma.v32bf16(<32 x bfloat> <bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR3EC0, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000>, <32 x bfloat> %v22, <32 x bfloat> <bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR3F80, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR3F80, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000>)
  ret <32 x bfloat> %v23
}

declare <32 x bfloat> @llvm.fma.v32bf16(<32 x bfloat>, <32 x bfloat>, <32 x bfloat>)

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
