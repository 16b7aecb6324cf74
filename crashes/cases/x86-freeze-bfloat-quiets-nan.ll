; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A --object A=4:0xff8b000b
; codegen: yes
; affects: 19 22 23
; report: no report found
; variant-of: riscv-freeze-half-quiets-nan

target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %v4 = load <2 x bfloat>, ptr %p, align 4
  %v8 = freeze <2 x bfloat> %v4
  store <2 x bfloat> %v8, ptr %p, align 4
  ret void
}
