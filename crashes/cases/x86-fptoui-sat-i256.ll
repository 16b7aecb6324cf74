; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/179710

target triple = "x86_64-unknown-linux-gnu"

define i256 @f(float %a1) {
entry:
  %v16 = call i256 @llvm.fptoui.sat.i256.f32(float %a1)
  ret i256 %v16
}

declare i256 @llvm.fptoui.sat.i256.f32(float)
