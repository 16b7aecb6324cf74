; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x0,0x0,0x0,0x0,0x0,0x0,0x601fb4e6,0x0,0x0
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found

target triple = "riscv64-unknown-linux-gnu"

define <9 x i16> @f(<9 x float> %a1) #0 {
entry:
  %v23 = fptoui <9 x float> %a1 to <9 x i16>
  ret <9 x i16> %v23
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
