; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x1ffffffffffffffff0000000000000000
; codegen: yes
; affects: 16 19 22
; report: https://github.com/llvm/llvm-project/issues/189054

target triple = "x86_64-unknown-linux-gnu"

define float @f(i129 %a1) {
entry:
  %v8 = uitofp i129 %a1 to float
  ret float %v8
}
