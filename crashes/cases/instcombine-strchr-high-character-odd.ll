; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f 0
; affects: 23
; report: no report found
; variant-of: instcombine-strchr-high-character

@text = constant [3 x i8] c"\FF\FF\00"

define ptr @f(i32 %a1) {
entry:
  %v1 = or i32 %a1, 1
  %v2 = call ptr @strchr(ptr getelementptr inbounds nuw (i8, ptr @text, i64 1), i32 %v1)
  ret ptr %v2
}

declare ptr @strchr(ptr, i32)
