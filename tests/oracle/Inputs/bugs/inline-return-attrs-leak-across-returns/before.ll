; cgscc(inline) in LLVM 19 22: https://github.com/llvm/llvm-project/issues/185159
declare i32 @low()
declare i32 @high()

define internal i32 @either(i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  %x = call range(i32 0, 10) i32 @low()
  ret i32 %x
b:
  %y = call range(i32 5, 90) i32 @high()
  ret i32 %y
}

define i32 @outer(i1 %c) {
entry:
  %r = call range(i32 0, 100) i32 @either(i1 %c)
  ret i32 %r
}
