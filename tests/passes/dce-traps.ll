; pf-dce must leave all of this alone.
; RUN: passfuzz check -passes=pf-dce %s | grep '^unchanged'

declare i32 @may_not_return() memory(none) nounwind
declare i32 @may_unwind() memory(none) willreturn
declare i32 @may_write() nounwind willreturn
declare i32 @pure() memory(none) nounwind willreturn
declare i32 @personality(...)

define void @calls() {
  %a = call i32 @may_not_return()
  %b = call i32 @may_unwind()
  %c = call i32 @may_write()
  %d = call i32 @pure() [ "unknown"() ]
  %e = call i32 asm sideeffect "", "=r"() memory(none) nounwind willreturn
  ret void
}

define void @accesses(ptr %p) {
  %a = load volatile i32, ptr %p
  %b = load atomic i32, ptr %p acquire, align 4
  %c = atomicrmw add ptr %p, i32 0 monotonic
  %d = va_arg ptr %p, i32
  ret void
}

define i32 @facts(i1 %c, ptr %p) {
  %slot = alloca i32
  call void @llvm.assume(i1 %c)
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p) ]
  call void @llvm.lifetime.start(ptr %slot)
  %r = load i32, ptr %slot
  ret i32 %r
}

define void @pad() personality ptr @personality {
  %a = invoke i32 @may_unwind() to label %done unwind label %pad
pad:
  %unused = landingpad { ptr, i32 } cleanup
  br label %done
done:
  ret void
}

define void @cycle_that_is_stored(i1 %c, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  br i1 %c, label %loop, label %done
done:
  store i32 %i, ptr %p
  ret void
}
