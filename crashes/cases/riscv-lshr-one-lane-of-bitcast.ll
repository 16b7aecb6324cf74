; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found
; variant-of: riscv-udiv-one-lane

target triple = "riscv64-unknown-linux-gnu"

define <1 x i8> @f(i8 %a1) #0 {
entry:
  %v16 = bitcast i8 %a1 to <1 x i8>
  %v17 = lshr <1 x i8> %v16, splat (i8 1)
  ret <1 x i8> %v17
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
