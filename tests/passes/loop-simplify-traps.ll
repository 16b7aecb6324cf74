; pf-loop-simplify must leave all of this alone.
; RUN: passfuzz check -passes=pf-loop-simplify %s | grep '^unchanged'

declare void @may_throw()
declare i32 @personality(...)

define void @entered_and_left_by_address(ptr %first, ptr %next) {
  indirectbr ptr %first, [ label %loop, label %done ]
loop:
  indirectbr ptr %next, [ label %loop, label %done ]
done:
  ret void
}

define void @exit_is_a_shared_pad() personality ptr @personality {
  invoke void @may_throw() to label %preheader unwind label %pad
preheader:
  br label %loop
loop:
  invoke void @may_throw() to label %loop unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
}

define void @cycle_with_two_entries(i1 %c, i1 %d) {
  br i1 %c, label %left, label %right
left:
  br i1 %d, label %right, label %done
right:
  br i1 %d, label %left, label %done
done:
  ret void
}
