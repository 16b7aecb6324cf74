; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 1,0,0,0,0 A --object A=1:0x0
; codegen: yes
; llvm-options: -global-isel
; affects: 22
; report: https://github.com/llvm/llvm-project/pull/213935

target triple = "aarch64-unknown-linux-gnu"

define i8 @f(<5 x i8> %a1, ptr %a2) {
entry:
  %v1 = add <5 x i8> zeroinitializer, %a1
  %v2 = extractelement <5 x i8> %v1, i64 0
  %v3 = extractelement <5 x i8> %v1, i64 0
  store i8 %v3, ptr %a2, align 1
  ret i8 %v2
}
