; pipeline: cgscc(function-attrs)
; verdict: miscompile
; impact: concrete
; input: --entry f -82
; affects: 22
; report: no report found
; variant-of: simplifycfg-merged-branch-param-range

define i8 @f(i8 noundef %a1) {
common.ret:
  %v1 = call i8 @llvm.clmul.i8(i8 0, i8 range(i8 -2, 84) %a1)
  ret i8 %v1
}

declare i8 @llvm.clmul.i8(i8, i8)
