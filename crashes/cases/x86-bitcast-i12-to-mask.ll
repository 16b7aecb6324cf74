; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 1
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found

target triple = "x86_64-unknown-linux-gnu"

define <12 x i8> @f(i12 %a1) {
entry:
  %v6 = bitcast i12 %a1 to <12 x i1>
  %v7 = zext <12 x i1> %v6 to <12 x i8>
  ret <12 x i8> %v7
}
