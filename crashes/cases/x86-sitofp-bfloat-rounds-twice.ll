; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A --object A=16:0x40a0000040a00000
; codegen: yes
; affects: 19 22 23
; report: no report found
; variant-of: x86-uitofp-bfloat-rounds-twice

target triple = "x86_64-unknown-linux-gnu"

define <2 x bfloat> @f(ptr %p) {
entry:
  %v4 = load <2 x i64>, ptr %p, align 16
  %v5 = add <2 x i64> %v4, <i64 -9223372036854775808, i64 0>
  %v6 = sitofp <2 x i64> %v5 to <2 x bfloat>
  ret <2 x bfloat> %v6
}
