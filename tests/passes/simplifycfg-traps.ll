; pf-simplifycfg must leave all of this alone.
; RUN: passfuzz check -passes=pf-simplifycfg %s | grep '^unchanged'

@byte = global i8 0
@weak = extern_weak global i8
@label = global ptr blockaddress(@address_taken, %taken)
declare void @note(i8)
declare i8 @pure() memory(none) nounwind willreturn

define i8 @division(i1 %c, i8 %x, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  %v = udiv i8 100, %x
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ %v, %side ]
  ret i8 %r
}

define i8 @division_by_zero(i1 %c, i8 %x, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  %v = urem i8 %x, 0
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ %v, %side ]
  ret i8 %r
}

define i8 @overflowing_division(i1 %c, i8 %x, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  %v = srem i8 %x, -1
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ %v, %side ]
  ret i8 %r
}

define i8 @call(i1 %c, i8 %x, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  %v = call i8 @pure()
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ %v, %side ]
  ret i8 %r
}

define i8 @load(i1 %c, i8 %x, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  %v = load i8, ptr %p
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ %v, %side ]
  ret i8 %r
}

define i8 @weak_load(i1 %c, i8 %x, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  %v = load i8, ptr @weak
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ %v, %side ]
  ret i8 %r
}

define i8 @volatile_load(i1 %c, i8 %x, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  %v = load volatile i8, ptr @byte
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ %v, %side ]
  ret i8 %r
}

define i8 @overaligned_load(i1 %c, i8 %x, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  %v = load i8, ptr @byte, align 2
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ %v, %side ]
  ret i8 %r
}

define i8 @oversized_load(i1 %c, i8 %x, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  %wide = load i16, ptr @byte, align 1
  %v = trunc i16 %wide to i8
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ %v, %side ]
  ret i8 %r
}

define i8 @load_after_possible_free(i1 %c, i8 %x, ptr %p) {
entry:
  store i8 0, ptr %p
  call void @note(i8 0)
  br i1 %c, label %side, label %join
side:
  %v = load i8, ptr %p
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ %v, %side ]
  ret i8 %r
}

define i8 @first_store(i1 %c, i8 %x, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  store i8 %x, ptr %p
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ 1, %side ]
  ret i8 %r
}

define i8 @store_after_call(i1 %c, i8 %x, ptr %p) {
entry:
  store i8 0, ptr %p
  call void @note(i8 0)
  br i1 %c, label %side, label %join
side:
  store i8 %x, ptr %p
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ 1, %side ]
  ret i8 %r
}

define i8 @volatile_store_to_null(i1 %c, i8 %x, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  store volatile i8 0, ptr null
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ 1, %side ]
  ret i8 %r
}

define i8 @too_much_work(i1 %c, i8 %x, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  %a = mul i8 %x, %x
  %b = mul i8 %a, %a
  %d = mul i8 %b, %b
  %v = mul i8 %d, %d
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ %v, %side ]
  ret i8 %r
}

define i8 @load_through_readnone(i1 %c, ptr readnone dereferenceable(1) %p) nofree {
entry:
  br i1 %c, label %side, label %join
side:
  %v = load i8, ptr %p
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ %v, %side ]
  ret i8 %r
}

define void @valid_null() null_pointer_is_valid {
  store i8 0, ptr null
  ret void
}

define void @call_that_may_not_return() {
  call void @note(i8 0) nounwind
  unreachable
}

define void @entry_and_self_loop() {
  br label %spin
spin:
  br label %spin
}

define void @address_taken() {
  call void @note(i8 0)
  br label %taken
taken:
  ret void
}

; Neither the empty block nor the undef may go: %x may be poison.
define i8 @undef_meets_poison(i8 %k, i8 %x) {
entry:
  switch i8 %k, label %other [ i8 3, label %join
                               i8 8, label %eight ]
other:
  br label %join
eight:
  call void @note(i8 8)
  br label %join
join:
  %r = phi i8 [ undef, %other ], [ %x, %entry ], [ %x, %eight ]
  ret i8 %r
}

define i8 @value_does_not_dominate(i1 %c, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  %v = load i8, ptr %p
  br label %join
join:
  %r = phi i8 [ poison, %entry ], [ %v, %side ]
  ret i8 %r
}

define i8 @phis_with_swapped_blocks(i1 %c) {
entry:
  br i1 %c, label %side, label %join
side:
  call void @note(i8 0)
  br label %join
join:
  %a = phi i8 [ 1, %entry ], [ 2, %side ]
  %b = phi i8 [ 1, %side ], [ 2, %entry ]
  %r = sub i8 %a, %b
  ret i8 %r
}

define void @convergent_twins(i1 %c) {
  br i1 %c, label %left, label %right
left:
  call void @note(i8 0) convergent
  br label %done
right:
  call void @note(i8 0) convergent
  br label %done
done:
  ret void
}

define void @calls_of_two_types(i1 %c, ptr %callee) {
  br i1 %c, label %left, label %right
left:
  call void (i8, ...) %callee(i8 0)
  br label %done
right:
  call void %callee(i8 0)
  br label %done
done:
  ret void
}

define ptr @undef_that_is_widened() {
  %r = inttoptr i32 undef to ptr
  ret ptr %r
}

define void @required_tail_call(i8 %x) {
  %c = trunc i8 %x to i1
  br i1 %c, label %tail, label %done
tail:
  musttail call void @note(i8 %x)
  ret void
done:
  ret void
}
