; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x0,0x7ffd748eba4dc2df,0x0,0x0,0x0,0x0,0x0,0x0
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found
; variant-of: riscv-fptoui-spoils-next-lane

target triple = "riscv64-unknown-linux-gnu"

define <8 x i33> @f(<8 x double> %a1) #0 {
entry:
  %v3 = fptoui <8 x double> %a1 to <8 x i33>
  ret <8 x i33> %v3
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
