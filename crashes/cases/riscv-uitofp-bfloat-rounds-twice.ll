; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A --object A=256:0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x0,0x4140000041300000,0x0
; codegen: yes
; affects: 19 22 23
; report: no report found
; variant-of: x86-uitofp-bfloat-rounds-twice

target triple = "riscv64-unknown-linux-gnu"

define <2 x bfloat> @f(ptr %p) #0 {
entry:
  %t0 = getelementptr i8, ptr %p, i64 160
  %v1 = load <2 x i64>, ptr %t0, align 16
  %v5 = uitofp <2 x i64> %v1 to <2 x bfloat>
  ret <2 x bfloat> %v5
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
