; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0
; affects: 19 22
; report: no report found
; variant-of: simplifycfg-merged-branch-param-range

define i32 @f(i32 %a1) {
entry:
  %v1 = call i32 @llvm.smax.i32(i32 range(i32 8, 1073741832) %a1, i32 0)
  %v2 = freeze i32 %v1
  ret i32 %v2
}

declare i32 @llvm.smax.i32(i32, i32)
