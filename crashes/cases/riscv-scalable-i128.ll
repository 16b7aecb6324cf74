; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found

target triple = "riscv64-unknown-linux-gnu"

define void @f() #0 {
entry:
  %v1 = call <vscale x 4 x i128> @vector()
  ret void
}

declare <vscale x 4 x i128> @vector()

attributes #0 = { "target-features"="+v" }
