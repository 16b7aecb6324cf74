; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry helper 255
; affects: 23
; report: no report found

@text.2 = constant [2 x i8] c"\FF\00"

define ptr @helper(i32 range(i32 0, 256) %a1) {
entry:
  %v1 = call ptr @strchr(ptr @text.2, i32 %a1)
  ret ptr %v1
}

declare ptr @strchr(ptr, i32)
