; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f
; codegen: yes
; llvm-options: -fast-isel
; affects: 15 16 19 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define i64 @f() {
entry:
  call tailcc void @callee(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0)
  ret i64 1
}

define internal tailcc void @callee(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f, i64 %g, i64 %h, i64 %i) {
entry:
  ret void
}
