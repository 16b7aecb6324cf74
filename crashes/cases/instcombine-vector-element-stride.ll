; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f 1
; affects: 22
; report: https://github.com/llvm/llvm-project/pull/184364

define ptr @f(i8 %a1) {
entry:
  %v1 = getelementptr <2 x i48>, ptr null, i8 0, i8 %a1
  ret ptr %v1
}
