; pipeline: function(gvn)
; verdict: miscompile
; impact: theoretical
; input: --entry f
; affects: 15 16 19 22 23
; report: no report found

define ptr @f() {
entry:
  %v1 = inttoptr i32 undef to ptr
  ret ptr %v1
}
