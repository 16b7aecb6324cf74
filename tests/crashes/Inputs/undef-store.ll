; To delete the store leaves whatever poison the memory held.
define i32 @f(ptr %p, i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  store i32 undef, ptr %p
  %r = load i32, ptr %slot
  ret i32 %r
}
