; sroa in LLVM 15 16: https://github.com/llvm/llvm-project/issues/97702
define i32 @lazy(i1 %init, i32 %x) {
entry:
  %slot = alloca i32
  br i1 %init, label %set, label %get
set:
  store i32 poison, ptr %slot
  br label %get
get:
  %v = load i32, ptr %slot
  %r = and i32 %v, 0
  ret i32 %r
}
