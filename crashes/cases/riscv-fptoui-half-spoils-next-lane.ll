; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x7e00,0x0,0x0,0x0
; codegen: yes
; affects: 19 22 23
; report: no report found
; variant-of: riscv-fptoui-spoils-next-lane

target triple = "riscv64-unknown-linux-gnu"

define <4 x i31> @f(<4 x half> %a1) #0 {
entry:
  %v12 = fptoui <4 x half> %a1 to <4 x i31>
  ret <4 x i31> %v12
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
