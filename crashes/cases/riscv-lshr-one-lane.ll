; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f -1
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found
; variant-of: riscv-udiv-one-lane

target triple = "riscv64-unknown-linux-gnu"

define <1 x i32> @f(<1 x i32> %a1) #0 {
entry:
  %v10 = lshr <1 x i32> %a1, splat (i32 1)
  ret <1 x i32> %v10
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
