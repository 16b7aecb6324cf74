; pipeline: verify
; verdict: crash
; codegen: yes
; affects: 16 19 22 23
; report: no report found

target triple = "x86_64-unknown-linux-gnu"

define <16 x i1> @f(ptr %p) {
entry:
  %v1 = load bfloat, ptr %p, align 2
  %v2 = bitcast bfloat %v1 to <16 x i1>
  ret <16 x i1> %v2
}
