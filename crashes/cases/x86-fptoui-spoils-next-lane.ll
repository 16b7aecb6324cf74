; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A 0x0,0xc01c000000000000,0x0,0x0 --object A=8:0x0
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found
; variant-of: riscv-fptoui-spoils-next-lane

target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, <4 x double> %a1) {
entry:
  %v12 = fptoui <4 x double> %a1 to <4 x i12>
  store <4 x i12> %v12, ptr %p, align 8
  ret void
}
