; pf-sink-invariants must leave all of this alone.
; RUN: passfuzz check -passes=pf-sink-invariants %s | grep '^unchanged'

declare i8 @unknown()

define i8 @load(i1 %c, i8 %x, ptr %p) {
entry:
  %v = load i8, ptr %p
  br label %loop
loop:
  store i8 1, ptr %p
  br i1 %c, label %loop, label %done
done:
  ret i8 %v
}

define i8 @reading_call(i1 %c, i8 %x, ptr %p) {
entry:
  %v = call i8 @unknown() memory(read) nounwind willreturn
  br label %loop
loop:
  store i8 1, ptr %p
  br i1 %c, label %loop, label %done
done:
  ret i8 %v
}

define i8 @side_effect(i1 %c, i8 %x, ptr %p) {
entry:
  %v = call i8 @unknown()
  br label %loop
loop:
  store i8 1, ptr %p
  br i1 %c, label %loop, label %done
done:
  ret i8 %v
}

define i8 @may_not_return(i1 %c, i8 %x, ptr %p) {
entry:
  %v = call i8 @unknown() memory(none) nounwind
  br label %loop
loop:
  store i8 1, ptr %p
  br i1 %c, label %loop, label %done
done:
  ret i8 %v
}

define ptr @alloca(i1 %c, i8 %x, ptr %p) {
entry:
  %v = alloca i8
  br label %loop
loop:
  store i8 1, ptr %p
  br i1 %c, label %loop, label %done
done:
  ret ptr %v
}

define i8 @phi_use(i1 %c, i8 %x, ptr %p) {
entry:
  %v = add i8 %x, 1
  br label %loop
loop:
  store i8 1, ptr %p
  br i1 %c, label %loop, label %done
done:
  %r = phi i8 [ %v, %loop ]
  ret i8 %r
}

define i8 @two_exits(i8 %x) {
entry:
  %v = add i8 %x, 1
  br label %loop
loop:
  switch i8 %x, label %loop [ i8 1, label %one
                              i8 2, label %two ]
one:
  ret i8 %v
two:
  ret i8 0
}
