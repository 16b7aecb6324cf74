; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry helper0 0,0,0,0,0,0,0,0
; codegen: yes
; affects: 22 23
; report: no report found
; variant-of: aarch64-preserve-most-clobbers-x9

target triple = "aarch64-unknown-linux-gnu"

define preserve_mostcc <8 x i64> @helper0(<8 x i63> %a2) #0 {
entry:
  %v14 = zext <8 x i63> %a2 to <8 x i64>
  ret <8 x i64> %v14
}

attributes #0 = { vscale_range(2,2) "target-cpu"="neoverse-v1" }
