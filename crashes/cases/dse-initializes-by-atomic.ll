; pipeline: cgscc(devirt<4>(function-attrs<skip-non-recursive-function-attrs>,function<eager-inv;no-rerun>(instcombine<max-iterations=1;no-verify-fixpoint>,dse)))
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=4:0x0 --world 0,halt=2
; affects: 22 23
; report: no report found
; variant-of: dse-initializes-by-volatile

define void @f(ptr %a1) {
entry:
  call void @ext()
  store i8 0, ptr %a1, align 1
  call void @llvm.memset.element.unordered.atomic.p0.i64(ptr align 2 %a1, i8 0, i64 2, i32 1)
  call void @f(ptr null)
  ret void
}

declare void @ext()

declare void @llvm.memset.element.unordered.atomic.p0.i64(ptr, i8, i64, i32)
