; sink in LLVM 13 14: https://github.com/llvm/llvm-project/issues/51188
define i32 @wait(i32 %x) readnone nounwind {
entry:
  br label %spin
spin:
  %stuck = icmp eq i32 %x, 0
  br i1 %stuck, label %spin, label %out
out:
  ret i32 %x
}

define i32 @guarded(i32 %x, i1 %want) {
entry:
  %v = call i32 @wait(i32 %x)
  br i1 %want, label %use, label %skip
use:
  ret i32 %v
skip:
  %q = udiv i32 100, %x
  ret i32 %q
}
