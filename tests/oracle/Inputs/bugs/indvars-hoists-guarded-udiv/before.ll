; indvars in LLVM 16: https://github.com/llvm/llvm-project/issues/62992
define i32 @quota(i32 %parts, i32 %from) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %from, %entry ], [ %i.next, %latch ]
  %k = phi i32 [ 0, %entry ], [ %k.next, %latch ]
  %some = icmp sgt i32 %parts, 0
  br i1 %some, label %div, label %latch
div:
  %share = udiv i32 90, %parts
  %under = icmp ult i32 %i, %share
  %z = zext i1 %under to i32
  br label %latch
latch:
  %r = phi i32 [ 0, %loop ], [ %z, %div ]
  %i.next = add nuw i32 %i, 1
  %k.next = add i32 %k, 1
  br i1 false, label %loop, label %out
out:
  ret i32 %r
}
