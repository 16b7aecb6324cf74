; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A --object A=64:0x0,0x0,0x0,0xffffffa0
; codegen: yes
; affects: 19 22 23
; report: no report found
; variant-of: riscv-freeze-half-quiets-nan

target triple = "riscv64-unknown-linux-gnu"

define <32 x bfloat> @f(ptr %p) #0 {
entry:
  %v1 = load <32 x bfloat>, ptr %p, align 64
  %v2 = freeze <32 x bfloat> %v1
  ret <32 x bfloat> %v2
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
