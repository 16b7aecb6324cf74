; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/issues/183747

target triple = "aarch64-unknown-linux-gnu"

define i256 @f(float %a1) {
entry:
  %v2 = fptoui float %a1 to i256
  ret i256 %v2
}
