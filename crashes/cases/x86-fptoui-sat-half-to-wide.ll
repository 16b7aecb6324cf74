; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f
; codegen: yes
; affects: 23
; report: https://github.com/llvm/llvm-project/pull/215567
; variant-of: aarch64-fptoui-sat-half-to-wide

target triple = "x86_64-unknown-linux-gnu"

define i129 @f() {
entry:
  %v9 = call i129 @llvm.fptoui.sat.i129.f16(half 0xHBC00)
  ret i129 %v9
}

declare i129 @llvm.fptoui.sat.i129.f16(half)
