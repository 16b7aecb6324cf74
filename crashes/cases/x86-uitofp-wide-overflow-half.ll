; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x1c0000000000000000000000003e5d7d320000000000000000
; codegen: yes
; affects: 16 19 22
; report: https://github.com/llvm/llvm-project/issues/189054
; variant-of: x86-uitofp-wide-overflow

target triple = "x86_64-unknown-linux-gnu"

define half @f(i256 %a1) {
entry:
  %v4 = uitofp i256 %a1 to half
  ret half %v4
}
