; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 2
; affects: 22
; report: no report found
; variant-of: simplifycfg-merged-branch-param-range

declare { i32, i1 } @llvm.uadd.with.overflow.i32(i32, i32)

define i1 @f(i32 %a1) {
entry:
  %v1 = icmp ult i32 %a1, 32
  %spec.select = select i1 %v1, i32 0, i32 %a1
  %v2 = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 range(i32 32, 2) %spec.select, i32 %spec.select)
  %v3 = extractvalue { i32, i1 } %v2, 1
  ret i1 %v3
}
