; pipeline: cgscc(inline)
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 15 16 19 22 23
; report: no report found

define internal void @once() {
entry:
  %slot = alloca i32, align 4
  store volatile i32 0, ptr %slot, align 4
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret void
}

define void @f() {
entry:
  br label %loop

loop:
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  call void @once()
  br i1 %again, label %loop, label %exit

exit:
  ret void
}
