define i8 @f(i8 noundef %x) {
  %r = mul i8 %x, 3
  ret i8 %r
}
