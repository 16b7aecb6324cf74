; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/197949

target triple = "x86_64-unknown-linux-gnu"

define i129 @f(i129 %a1) {
entry:
  %v8 = call i129 @llvm.fshl.i129(i129 %a1, i129 0, i129 %a1)
  ret i129 %v8
}

declare i129 @llvm.fshl.i129(i129, i129, i129)
