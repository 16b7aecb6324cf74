; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f
; codegen: yes
; affects: 16 19 22 23
; report: no report found
; variant-of: x86-bitcast-constant-uneven-lanes

target triple = "riscv64-unknown-linux-gnu"

define <8 x i24> @f() #0 {
entry:
  %v5 = bitcast <3 x i64> <i64 1, i64 1, i64 0> to <8 x i24>
  ret <8 x i24> %v5
}

attributes #0 = { "target-features"="+v" }
