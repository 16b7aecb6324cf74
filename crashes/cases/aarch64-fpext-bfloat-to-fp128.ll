; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define fp128 @f(bfloat %a1) {
entry:
  %v4 = fpext bfloat %a1 to fp128
  ret fp128 %v4
}
