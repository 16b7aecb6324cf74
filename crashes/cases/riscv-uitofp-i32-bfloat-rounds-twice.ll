; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A --object A=32:0x4080000000000000
; codegen: yes
; affects: 19 22 23
; report: no report found
; variant-of: x86-uitofp-bfloat-rounds-twice

target triple = "riscv64-unknown-linux-gnu"

define <8 x bfloat> @f(ptr %p) #0 {
entry:
  %v4 = load <8 x i32>, ptr %p, align 32
  %v5 = xor <8 x i32> %v4, <i32 0, i32 -2, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>
  %v6 = uitofp <8 x i32> %v5 to <8 x bfloat>
  ret <8 x bfloat> %v6
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
