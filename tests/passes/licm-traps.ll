; pf-licm must leave all of this alone.
; RUN: passfuzz check -passes=pf-licm %s | grep '^unchanged'

@out = global i8 0
@in = global i8 0
@weak = extern_weak global i8
declare i8 @unknown()

define void @guarded_division(i1 %c, i8 %x, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  br i1 %c, label %body, label %done
body:
  %v = udiv i8 100, %x
  store i8 %v, ptr @out
  br label %loop
done:
  ret void
}

define void @guarded_overflow(i1 %c, i8 %x, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  br i1 %c, label %body, label %done
body:
  %v = sdiv i8 %x, -1
  store i8 %v, ptr @out
  br label %loop
done:
  ret void
}

define void @guarded_weak_load(i1 %c, i8 %x, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  br i1 %c, label %body, label %done
body:
  %v = load i8, ptr @weak
  store i8 %v, ptr @out
  br label %loop
done:
  ret void
}

define void @guarded_overaligned_load(i1 %c, i8 %x, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  br i1 %c, label %body, label %done
body:
  %v = load i8, ptr @in, align 4
  store i8 %v, ptr @out
  br label %loop
done:
  ret void
}

define void @guarded_call(i1 %c, i8 %x, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  br i1 %c, label %body, label %done
body:
  %v = call i8 @unknown() memory(none) nounwind willreturn
  store i8 %v, ptr @out
  br label %loop
done:
  ret void
}

define void @division_after_call(i1 %c, i8 %x, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %w = call i8 @unknown() memory(none) nounwind
  %v = udiv i8 100, %x
  store i8 %v, ptr @out
  br i1 %c, label %loop, label %done
done:
  ret void
}

define void @aliasing_store(i1 %c, i8 %x, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %v = load i8, ptr @in
  store i8 1, ptr %q
  store i8 %v, ptr @out
  br i1 %c, label %loop, label %done
done:
  ret void
}

define void @writing_call(i1 %c, i8 %x, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %v = load i8, ptr @in
  %w = call i8 @unknown()
  store i8 %v, ptr @out
  br i1 %c, label %loop, label %done
done:
  ret void
}

define void @fence(i1 %c, i8 %x, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %v = load i8, ptr @in
  fence acquire
  store i8 %v, ptr @out
  br i1 %c, label %loop, label %done
done:
  ret void
}

define void @volatile(i1 %c, i8 %x, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %v = load volatile i8, ptr @in
  store i8 %v, ptr @out
  br i1 %c, label %loop, label %done
done:
  ret void
}

define void @atomic(i1 %c, i8 %x, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %v = load atomic i8, ptr @in monotonic, align 1
  store i8 %v, ptr @out
  br i1 %c, label %loop, label %done
done:
  ret void
}

define void @call_that_reads_the_store(i1 %c, i8 %x, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %v = call i8 @unknown() memory(read) nounwind willreturn
  store i8 %v, ptr @out
  br i1 %c, label %loop, label %done
done:
  ret void
}

define void @convergent(i1 %c, i8 %x, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %v = call i8 @unknown() memory(none) nounwind willreturn convergent
  store i8 %v, ptr @out
  br i1 %c, label %loop, label %done
done:
  ret void
}

define void @alloca(i1 %c, i8 %x, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %slot = alloca i8
  %v = load i8, ptr %slot
  store i8 %v, ptr @out
  br i1 %c, label %loop, label %done
done:
  ret void
}

define i8 @exit_takes_other_values_too(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %square = mul i8 %i, %i
  %found = icmp eq i8 %i, %n
  br i1 %found, label %done, label %latch
latch:
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 9
  br i1 %more, label %loop, label %done
done:
  %r = phi i8 [ %square, %loop ], [ -1, %latch ]
  ret i8 %r
}

define i8 @overwritten_before_the_exit(i1 %c, ptr %p) {
entry:
  br label %loop
loop:
  %v = load i8, ptr %p
  store i8 1, ptr %p
  br i1 %c, label %loop, label %done
done:
  %r = phi i8 [ %v, %loop ]
  ret i8 %r
}
