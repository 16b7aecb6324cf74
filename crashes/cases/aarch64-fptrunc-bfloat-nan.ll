; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0xffffffffffffffff
; codegen: yes
; affects: 19 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define bfloat @f(double %a1) {
entry:
  %v20 = fptrunc double %a1 to bfloat
  ret bfloat %v20
}
