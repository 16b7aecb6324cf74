; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 15 16 22
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define <8 x i1> @f(<8 x bfloat> %a1) #0 {
entry:
  %v3 = fcmp ugt <8 x bfloat> %a1, zeroinitializer
  ret <8 x i1> %v3
}

attributes #0 = { vscale_range(2,2) "target-cpu"="neoverse-v1" }
