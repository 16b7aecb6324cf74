; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f --world 0
; codegen: yes
; llvm-options: -global-isel
; affects: 15 16 19 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define void @f() {
entry:
  call void @use(<8 x i129> <i129 1, i129 1, i129 0, i129 0, i129 0, i129 0, i129 0, i129 0>)
  ret void
}

declare void @use(<8 x i129>)
