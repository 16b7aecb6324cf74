; mergefunc in LLVM 15 16 19 22: https://github.com/llvm/llvm-project/blob/main/llvm/test/Transforms/MergeFunc/call-function-type.ll
declare i32 @sinkfn(i32, ...)

define i32 @a_fixed(ptr %f, i32 %x) {
entry:
  %y = add i32 %x, 1
  %r = call i32 %f(i32 %y, i32 2)
  ret i32 %r
}

define i32 @b_variadic(ptr %f, i32 %x) {
entry:
  %y = add i32 %x, 1
  %r = call i32 (i32, ...) %f(i32 %y, i32 2)
  ret i32 %r
}
