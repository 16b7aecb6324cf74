; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f
; codegen: yes
; affects: 23
; report: https://github.com/llvm/llvm-project/pull/215567

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i129 @f() {
entry:
  %v9 = call i129 @llvm.fptoui.sat.i129.f16(half 0xHBC00)
  ret i129 %v9
}

declare i129 @llvm.fptoui.sat.i129.f16(half)
