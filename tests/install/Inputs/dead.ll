define i8 @f(i8 %x) {
  %dead = add i8 %x, 1
  ret i8 %x
}
