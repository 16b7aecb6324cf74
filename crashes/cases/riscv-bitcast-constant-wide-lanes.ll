; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found
; variant-of: x86-bitcast-constant-uneven-lanes

target triple = "riscv64-unknown-linux-gnu"

define <4 x i128> @f() #0 {
entry:
  %v9 = bitcast <9 x i32> <i32 0, i32 1, i32 1, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0> to <4 x i72>
  %v26 = zext <4 x i72> %v9 to <4 x i128>
  ret <4 x i128> %v26
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
