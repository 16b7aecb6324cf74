; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found
; variant-of: riscv-udiv-one-lane

target triple = "x86_64-unknown-linux-gnu"

define <1 x i48> @f(<1 x i48> %a1) {
entry:
  %v24 = udiv <1 x i48> %a1, splat (i48 3928)
  ret <1 x i48> %v24
}
