; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f -1
; affects: 15 19 22
; report: no report found

define i8 @f(i8 %a1) {
entry:
  %v1 = sub i8 0, %a1
  %v2 = call i8 @llvm.cttz.i8(i8 range(i8 0, 3) %v1, i1 false)
  ret i8 %v2
}

declare i8 @llvm.cttz.i8(i8, i1)
