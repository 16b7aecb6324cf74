; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0,0,0,0,0,0,0,0,0
; codegen: yes
; level: 0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/60972
; variant-of: aarch64-tailcc-reloads-early

target triple = "aarch64-unknown-linux-gnu"

define tailcc { i64, i64, i64, double, double } @f([9 x i64] %a) {
entry:
  ret { i64, i64, i64, double, double } zeroinitializer
}
