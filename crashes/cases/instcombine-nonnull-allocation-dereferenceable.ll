; pipeline: function(instcombine)
; verdict: miscompile
; impact: concrete
; input: --entry f --world 0,no-memory
; affects: 15 16 19 22 23
; report: no report found

declare ptr @malloc(i64) allocsize(0)

define ptr @f() {
entry:
  %block = call nonnull ptr @malloc(i64 24)
  ret ptr %block
}
