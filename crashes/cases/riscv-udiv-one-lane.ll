; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f -1
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found

target triple = "riscv64-unknown-linux-gnu"

define <1 x i8> @f(<1 x i8> %a1) #0 {
entry:
  %v6 = add <1 x i8> %a1, %a1
  %v31 = udiv <1 x i8> %v6, splat (i8 -106)
  ret <1 x i8> %v31
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
