; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/issues/183747
; variant-of: aarch64-fptoui-i256

target triple = "riscv64-unknown-linux-gnu"

define i256 @f(float %a1) #0 {
entry:
  %v6 = fptoui float %a1 to i256
  ret i256 %v6
}

attributes #0 = { "target-features"="+m,+a,+f,+d,+c" }
