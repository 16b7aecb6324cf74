; pipeline: cgscc(inline)
; verdict: miscompile
; impact: theoretical
; input: --entry outer 0 --world 0 --answers 13
; affects: 19 22
; report: https://github.com/llvm/llvm-project/issues/185159

declare i32 @low()

declare i32 @high()

define i32 @either(i1 %c) {
entry:
  br i1 %c, label %a, label %b

a:                                                ; preds = %entry
  %x = call range(i32 0, 10) i32 @low()
  ret i32 %x

b:                                                ; preds = %entry
  %y = call i32 @high()
  ret i32 %y
}

define i32 @outer(i1 %c) {
entry:
  %r = call range(i32 0, 100) i32 @either(i1 %c)
  ret i32 %r
}
