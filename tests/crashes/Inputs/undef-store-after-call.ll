; The store becomes one of undef only when the call is inlined.
define linkonce_odr i32 @anything() {
  ret i32 undef
}

define void @f(ptr %p) {
  %r = call i32 @anything()
  store i32 %r, ptr %p
  ret void
}
