; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A --object A=16:0x0,0x4040000040800000
; codegen: yes
; affects: 19 22 23
; report: no report found
; variant-of: x86-uitofp-bfloat-rounds-twice

target triple = "x86_64-unknown-linux-gnu"

define bfloat @f(ptr %p) {
entry:
  %v0 = load i128, ptr %p, align 16
  %v2 = sitofp i128 %v0 to bfloat
  ret bfloat %v2
}
