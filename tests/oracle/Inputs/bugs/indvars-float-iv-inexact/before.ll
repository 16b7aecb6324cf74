; indvars in LLVM 13 14 15 16 19: https://github.com/llvm/llvm-project/issues/166496
declare void @tick()

define i32 @steps() {
entry:
  br label %loop
loop:
  %f = phi float [ 3.355444e+07, %entry ], [ %f.next, %loop ]
  %n = phi i32 [ 0, %entry ], [ %n.next, %loop ]
  call void @tick()
  %n.next = add i32 %n, 1
  %f.next = fadd float %f, 5.0
  %more = fcmp olt float %f.next, 3.355452e+07
  br i1 %more, label %loop, label %out
out:
  ret i32 %n.next
}
