; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f
; codegen: yes
; affects: 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define i17 @f() {
entry:
  %v3 = bitcast <17 x i1> <i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 true, i1 false, i1 true> to i17
  ret i17 %v3
}
