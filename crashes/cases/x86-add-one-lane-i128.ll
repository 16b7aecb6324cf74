; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 22 23
; hangs-in: 23
; report: no report found

target triple = "x86_64-unknown-linux-gnu"

define <1 x i128> @f(<1 x i128> %a1) {
entry:
  %v1 = add <1 x i128> %a1, %a1
  ret <1 x i128> %v1
}
