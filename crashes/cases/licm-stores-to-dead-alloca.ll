; pipeline: function(loop-mssa(licm))
; verdict: miscompile
; impact: concrete
; input: --entry f 0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/157852

define void @f(i1 %again) {
entry:
  %slot = alloca i8
  call void @llvm.lifetime.start.p0(ptr %slot)
  call void @llvm.lifetime.end.p0(ptr %slot)
  br label %head
head:
  br i1 %again, label %body, label %exit
body:
  store i8 1, ptr %slot
  br label %head
exit:
  ret void
}
