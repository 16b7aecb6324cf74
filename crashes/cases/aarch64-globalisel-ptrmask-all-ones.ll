; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A --object A=1:0x0
; codegen: yes
; level: 0
; llvm-options: -global-isel
; affects: 15 16 19 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define ptr @f(ptr %a1) {
entry:
  %v1 = call ptr @llvm.ptrmask.p0.i64(ptr %a1, i64 -1)
  ret ptr %v1
}

declare ptr @llvm.ptrmask.p0.i64(ptr, i64)
