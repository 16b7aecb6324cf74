; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 1
; codegen: yes
; llvm-options: -fast-isel
; affects: 19 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define i64 @f(i64 %x) {
entry:
  %r = call preserve_nonecc i64 @identity(i64 %x)
  ret i64 %r
}

define internal preserve_nonecc i64 @identity(i64 %x) {
entry:
  ret i64 %x
}
