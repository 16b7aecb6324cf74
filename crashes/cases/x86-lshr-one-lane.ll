; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found
; variant-of: riscv-udiv-one-lane

target triple = "x86_64-unknown-linux-gnu"

define <1 x i63> @f(<1 x i63> %a1) {
entry:
  %v23 = lshr <1 x i63> %a1, splat (i63 1)
  ret <1 x i63> %v23
}
