define i8 @f(i8 %x, i8 %y) {
  %product = mul i8 %x, %y
  ret i8 %product
}
