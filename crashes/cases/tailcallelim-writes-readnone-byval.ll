; pipeline: function(tailcallelim)
; verdict: miscompile
; impact: concrete
; input: --entry f 1 A --object A=4:0x0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/64289

define void @f(i1 %again, ptr readnone byval(i32) %p) {
entry:
  %slot = alloca i32, align 4
  br i1 %again, label %recurse, label %exit

recurse:
  call void @f(i1 false, ptr byval(i32) %slot)
  ret void

exit:
  ret void
}
