; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A 0,0,0 --object A=4:0x0
; codegen: yes
; affects: 19 22
; report: no report found
; variant-of: aarch64-odd-vector-truncation

target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, <3 x i64> %a1) {
entry:
  %v12 = trunc <3 x i64> %a1 to <3 x i8>
  store <3 x i8> %v12, ptr %p, align 4
  ret void
}
