; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/issues/139381

target triple = "x86_64-unknown-linux-gnu"

define fp128 @f(fp128 %a1) {
entry:
  %v15 = call fp128 @llvm.maximum.f128(fp128 %a1, fp128 0xL00000000000000000000000000000000)
  ret fp128 %v15
}

declare fp128 @llvm.maximum.f128(fp128, fp128)
