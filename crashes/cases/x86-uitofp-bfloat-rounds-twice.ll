; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A --object A=16:0x4040000041100000
; codegen: yes
; affects: 19 22 23
; report: no report found

target triple = "x86_64-unknown-linux-gnu"

define <2 x bfloat> @f(ptr %p) {
entry:
  %v8 = load <2 x i64>, ptr %p, align 16
  %v9 = uitofp <2 x i64> %v8 to <2 x bfloat>
  ret <2 x bfloat> %v9
}
