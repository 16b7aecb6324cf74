; pf-sink must leave all of this alone.
; RUN: passfuzz check -passes=pf-sink %s | grep '^unchanged'

declare i8 @unknown(ptr)
declare void @free(ptr)
declare i32 @__CxxFrameHandler3(...)

define i8 @load_past_store(i1 %c, ptr %p, ptr %q) {
  %v = load i8, ptr %p
  store i8 1, ptr %q
  br i1 %c, label %use, label %skip
use:
  ret i8 %v
skip:
  ret i8 0
}

define i8 @load_past_call(i1 %c, ptr %p, ptr %q) {
  %v = load i8, ptr %p
  call void @free(ptr %q)
  br i1 %c, label %use, label %skip
use:
  ret i8 %v
skip:
  ret i8 0
}

define i8 @volatile(i1 %c, ptr %p, ptr %q) {
  %v = load volatile i8, ptr %p
  br i1 %c, label %use, label %skip
use:
  ret i8 %v
skip:
  ret i8 0
}

define i8 @atomic(i1 %c, ptr %p, ptr %q) {
  %v = load atomic i8, ptr %p acquire, align 1
  br i1 %c, label %use, label %skip
use:
  ret i8 %v
skip:
  ret i8 0
}

define i8 @may_not_return(i1 %c, ptr %p, ptr %q) {
  %v = call i8 @unknown(ptr %p) memory(none) nounwind
  br i1 %c, label %use, label %skip
use:
  ret i8 %v
skip:
  ret i8 0
}

define i8 @may_unwind(i1 %c, ptr %p, ptr %q) {
  %v = call i8 @unknown(ptr %p) memory(none) willreturn
  br i1 %c, label %use, label %skip
use:
  ret i8 %v
skip:
  ret i8 0
}

define i8 @convergent(i1 %c, ptr %p, ptr %q) {
  %v = call i8 @unknown(ptr %p) memory(none) nounwind willreturn convergent
  br i1 %c, label %use, label %skip
use:
  ret i8 %v
skip:
  ret i8 0
}

define i8 @dereferenceable_past_free(i1 %c, ptr %p, ptr %q) {
  %v = call i8 @unknown(ptr dereferenceable(1) %p) memory(none) nounwind willreturn
  call void @free(ptr %p)
  br i1 %c, label %use, label %skip
use:
  ret i8 %v
skip:
  ret i8 0
}

define i8 @phi_operand(i1 %c, i8 %x) {
entry:
  %v = add i8 %x, 1
  br i1 %c, label %join, label %skip
join:
  %r = phi i8 [ %v, %entry ]
  ret i8 %r
skip:
  ret i8 0
}

define i8 @load_past_join(i1 %c, ptr %p) {
  %v = load i8, ptr %p
  br i1 %c, label %side, label %join
side:
  store i8 1, ptr %p
  br label %join
join:
  ret i8 %v
}

define void @into_a_loop(i1 %c, i8 %x, ptr %p) {
  %v = freeze i8 %x
  br i1 %c, label %loop, label %done
loop:
  store volatile i8 %v, ptr %p
  br label %loop
done:
  ret void
}

define void @into_a_cycle_with_two_entries(i1 %c, i8 %x, ptr %p) {
  %v = freeze i8 %x
  br i1 %c, label %left, label %right
left:
  store volatile i8 %v, ptr %p
  br label %right
right:
  br label %left
}

define ptr @alloca(i1 %c) {
  %slot = alloca i8
  br i1 %c, label %use, label %skip
use:
  ret ptr %slot
skip:
  ret ptr null
}

define void @operand_of_a_pad(ptr %p) personality ptr @__CxxFrameHandler3 {
  %field = getelementptr i8, ptr %p, i64 4
  invoke void @free(ptr %p) to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none [ ptr %field ]
  cleanupret from %pad unwind to caller
done:
  ret void
}
