define i32 @f() {
entry:
  %m = mul i32 0, 0
  ret i32 %m
}
