%pair = type { i8, double }

@counter = global i32 5
@outer = external global [4 x i16]
@table = internal constant [3 x ptr] [ptr @twice, ptr @negate, ptr @twice]
@hidden = internal global i64 7
@greeting = private constant [7 x i8] c"%d %s\0A\00"
@word = private constant [3 x i8] c"hi\00"

declare signext i8 @event(ptr, i32 zeroext, double)
declare i32 @many(ptr, ...)
declare i64 @pure(i64) nounwind willreturn memory(none)
declare void @takes_copy(ptr byval(%pair) align 8)
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @exit(i32)
declare i64 @strlen(ptr)

define internal i32 @twice(i32 %x) {
  %r = shl i32 %x, 1
  ret i32 %r
}

define internal i32 @negate(i32 %x) {
  %r = sub i32 0, %x
  ret i32 %r
}

define i32 @through_table(i2 %i, i32 %x) {
  %index = zext i2 %i to i64
  %at = getelementptr inbounds ptr, ptr @table, i64 %index
  %f = load ptr, ptr %at
  %r = call i32 %f(i32 %x)
  ret i32 %r
}

define { i7, <3 x i5>, [2 x float] } @odd_types(i7 %a, <3 x i5> %v, float %f, i129 %wide) {
  %low = trunc i129 %wide to i7
  %sum = add i7 %a, %low
  %w = mul <3 x i5> %v, %v
  %g = fadd float %f, 1.5
  %1 = insertvalue { i7, <3 x i5>, [2 x float] } poison, i7 %sum, 0
  %2 = insertvalue { i7, <3 x i5>, [2 x float] } %1, <3 x i5> %w, 1
  %3 = insertvalue { i7, <3 x i5>, [2 x float] } %2, float %g, 2, 1
  ret { i7, <3 x i5>, [2 x float] } %3
}

define half @helpers(i128 %a, i128 %b, double %d, bfloat %small) {
  %q = udiv i128 %a, %b
  %f = uitofp i128 %q to double
  %rest = frem double %d, %f
  %wide = fpext bfloat %small to double
  %sum = fadd double %rest, %wide
  %r = fptrunc double %sum to half
  ret half %r
}

define bfloat @narrows(float %f) {
  %r = fptrunc float %f to bfloat
  ret bfloat %r
}

define i8 @free_choices(i8 %x) {
  %frozen = freeze i8 poison
  %low = and i8 %frozen, 1
  %r = or i8 %x, %low
  ret i8 %r
}

define ptr @variables(i32 %x) {
  %old = load i32, ptr @counter
  %new = add i32 %old, %x
  store i32 %new, ptr @counter
  %short = trunc i32 %new to i16
  store i16 %short, ptr getelementptr (i8, ptr @outer, i64 2)
  ret ptr @hidden
}

define i64 @calls_out(i32 %x, double %d, ptr %callback) {
  %slot = alloca %pair
  store %pair { i8 1, double 2.0 }, ptr %slot
  %answer = call signext i8 @event(ptr %slot, i32 zeroext %x, double %d)
  call void @takes_copy(ptr byval(%pair) align 8 %slot)
  call i32 (ptr, ...) @many(ptr @word, double %d, i32 %x)
  call i32 (ptr, ...) @many(ptr @twice, i64 3)
  call void %callback(i8 %answer)
  %written = load i64, ptr %slot
  %low = and i64 %written, 255
  %r = call i64 @pure(i64 %low)
  ret i64 %r
}

define i64 @library(i32 %x) {
  %p = call ptr @malloc(i64 8)
  store i64 26984, ptr %p
  call i32 (ptr, ...) @printf(ptr @greeting, i32 %x, ptr %p)
  %n = call i64 @strlen(ptr %p)
  call void @free(ptr %p)
  switch i32 %x, label %done [ i32 0, label %quit
                               i32 1, label %trap ]
quit:
  call void @exit(i32 3)
  unreachable
trap:
  call void @llvm.trap()
  unreachable
done:
  ret i64 %n
}
