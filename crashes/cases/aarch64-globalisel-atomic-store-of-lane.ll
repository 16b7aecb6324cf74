; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 1,0 A --object A=1:0x0
; codegen: yes
; level: 0
; llvm-options: -global-isel
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/171494

target triple = "aarch64-unknown-linux-gnu"

define void @f(<2 x i8> %a1, ptr %a2) {
entry:
  %v1 = extractelement <2 x i8> %a1, i64 0
  store atomic i8 %v1, ptr %a2 seq_cst, align 1
  ret void
}
