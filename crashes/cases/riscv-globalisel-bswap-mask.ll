; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 9223372036854775797
; codegen: yes
; llvm-options: -global-isel
; affects: 19 22
; report: https://github.com/llvm/llvm-project/issues/199386

target triple = "riscv64-unknown-linux-gnu"

define i64 @f(i64 %a1) #0 {
entry:
  %v1 = call i64 @llvm.bswap.i64(i64 %a1)
  ret i64 %v1
}

declare i64 @llvm.bswap.i64(i64)

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
