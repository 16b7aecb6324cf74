; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/issues/139381
; variant-of: x86-maximum-fp128

target triple = "x86_64-unknown-linux-gnu"

define fp128 @f(<2 x i64> %d) {
entry:
  %v0 = bitcast <2 x i64> %d to fp128
  %v1 = call fp128 @llvm.minimum.f128(fp128 %v0, fp128 %v0)
  ret fp128 %v1
}

declare fp128 @llvm.minimum.f128(fp128, fp128)
