; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 19 22
; report: https://github.com/llvm/llvm-project/pull/178249

target triple = "aarch64-unknown-linux-gnu"

define half @f() {
entry:
  %v13 = bitcast <2 x i8> zeroinitializer to half
  ret half %v13
}
