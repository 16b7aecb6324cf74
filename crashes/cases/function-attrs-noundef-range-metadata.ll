; pipeline: cgscc(devirt<4>(function<eager-inv;no-rerun>(instcombine<max-iterations=1;no-verify-fixpoint>),function-attrs))
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=16:0x0
; affects: 19 22 23
; report: no report found
; variant-of: function-attrs-noundef-call-site-range

define i64 @helper.4(ptr %a1) {
entry:
  call void @llvm.memset.p0.i64(ptr %a1, i8 1, i64 12, i1 false)
  %v1 = load i64, ptr %a1, align 4
  ret i64 %v1
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i64 @f(ptr %a1) {
entry:
  %v1 = call i64 @helper.4(ptr %a1), !range !0
  ret i64 %v1
}

!0 = !{i64 -2, i64 8589934590}
