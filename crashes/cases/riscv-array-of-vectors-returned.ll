; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0,0,0,0,1,0
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found
; variant-of: riscv-array-of-vectors-argument

target triple = "riscv64-unknown-linux-gnu"

define [2 x <3 x i8>] @f([2 x <3 x i8>] %a1) #0 {
entry:
  ret [2 x <3 x i8>] %a1
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
