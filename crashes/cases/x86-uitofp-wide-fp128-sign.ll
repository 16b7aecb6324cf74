; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x1ffffffffffffffff0000000000000000
; codegen: yes
; affects: 16 19 22 23
; report: no report found

target triple = "x86_64-unknown-linux-gnu"

define fp128 @f(i129 %a1) {
entry:
  %v21 = uitofp i129 %a1 to fp128
  ret fp128 %v21
}
