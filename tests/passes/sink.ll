; RUN: passfuzz opt -passes=pf-sink -stats -S %s 2>%t.stats | FileCheck %s
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; RUN: passfuzz check -passes=pf-sink %s | grep '^agrees'

; STATS: 9 pf-sink - instructions sunk

@a = global i8 1
@b = global i8 2
declare i8 @pure(i8) memory(none) nounwind willreturn
declare void @may_throw()
declare i32 @personality(...)

; CHECK-LABEL: @chain(
; CHECK-NEXT:   br i1 %c
; CHECK:      use:
; CHECK-NEXT:   %quotient = udiv
; CHECK-NEXT:   %called = call
; CHECK-NEXT:   ret i8 %called
define i8 @chain(i1 %c, i8 %x) {
  %quotient = udiv i8 100, %x
  %called = call i8 @pure(i8 %quotient)
  br i1 %c, label %use, label %skip
use:
  ret i8 %called
skip:
  ret i8 0
}

; CHECK-LABEL: @load_past_other_store(
; CHECK:      use:
; CHECK-NEXT:   %old = load
define i8 @load_past_other_store(i1 %c) {
  %old = load i8, ptr @a
  store i8 7, ptr @b
  br i1 %c, label %use, label %skip
use:
  ret i8 %old
skip:
  ret i8 0
}

; A phi uses its value in the predecessor, reachable or not.
; CHECK-LABEL: @phi_operand(
; CHECK:      side:
; CHECK-NEXT:   %tripled = mul
define i8 @phi_operand(i1 %c, i8 %x) {
entry:
  %tripled = mul i8 %x, 3
  br i1 %c, label %side, label %join
side:
  br label %join
island:
  br label %join
join:
  %r = phi i8 [ 1, %entry ], [ %tripled, %side ], [ %tripled, %island ]
  ret i8 %r
}

; The sum goes all the way to its use. The load stops before the store.
; CHECK-LABEL: @far(
; CHECK:      first:
; CHECK-NEXT:   %old = load
; CHECK:      second:
; CHECK-NEXT:   %sum = add
define i8 @far(i1 %c, i1 %d, i8 %x) {
  %old = load i8, ptr @a
  %sum = add i8 %x, 1
  br i1 %c, label %first, label %skip
first:
  store i8 0, ptr @a
  br i1 %d, label %second, label %skip
second:
  store i8 %sum, ptr @b
  ret i8 %old
skip:
  ret i8 0
}

; CHECK-LABEL: @up_to_a_loop(
; CHECK:      preheader:
; CHECK-NEXT:   %step = or
define void @up_to_a_loop(i1 %c, i8 %x) {
  %step = or i8 %x, 1
  br i1 %c, label %preheader, label %done
preheader:
  br label %loop
loop:
  %i = phi i8 [ 0, %preheader ], [ %next, %loop ]
  %next = add i8 %i, %step
  %more = icmp ult i8 %next, 9
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @out_of_a_loop(
; CHECK:      done:
; CHECK-NEXT:   %square = mul
define i8 @out_of_a_loop(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %square = mul i8 %i, %i
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i8 %square
}

; CHECK-LABEL: @into_a_landing_pad(
; CHECK:          catch ptr null
; CHECK-NEXT:   %code = add
define i8 @into_a_landing_pad(i8 %x) personality ptr @personality {
  %code = add i8 %x, 1
  invoke void @may_throw() to label %done unwind label %pad
done:
  ret i8 0
pad:
  %caught = landingpad { ptr, i32 } catch ptr null
  ret i8 %code
}
