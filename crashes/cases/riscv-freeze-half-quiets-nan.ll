; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A --object A=64:0x0,0x0,0x0,0x0,0x0,0x0,0xfc925fe000000000
; codegen: yes
; affects: 19 22 23
; report: no report found

target triple = "riscv64-unknown-linux-gnu"

define <32 x half> @f(ptr %p) #0 {
entry:
  %v5 = load <32 x half>, ptr %p, align 64
  %v6 = freeze <32 x half> %v5
  ret <32 x half> %v6
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
