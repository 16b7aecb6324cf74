; RUN: passfuzz opt -passes=pf-ipsccp -S -stats %s 2>%t.stats | FileCheck %s --implicit-check-not=@always_five
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; STATS: pf-ipsccp {{.*}} constant globals deleted
; STATS: pf-ipsccp {{.*}} returned values dropped

@always_five = internal global i32 5
@punned = internal global i32 0
@data = global i32 0
@other = global i32 0
@callback = global ptr @address_taken
declare void @use(i32)

; CHECK-LABEL: define internal i32 @twice(
; CHECK-NEXT: br label %usual
; CHECK-NOT: rare:
; CHECK: ret i32 poison
define internal i32 @twice(i32 %x) {
  %is_zero = icmp eq i32 %x, 0
  br i1 %is_zero, label %rare, label %usual
rare:
  call void @use(i32 0)
  ret i32 -1
usual:
  %r = add i32 %x, %x
  ret i32 %r
}

; CHECK-LABEL: define i32 @arguments_and_results(
; CHECK: ret i32 42
define i32 @arguments_and_results() {
  %r = call i32 @twice(i32 21)
  ret i32 %r
}

; Other modules may call it, so it keeps returning its value.
; CHECK-LABEL: define { i32, i32 } @pair(
; CHECK: ret { i32, i32 } %r
define { i32, i32 } @pair(i32 %x) {
  %r = insertvalue { i32, i32 } { i32 3, i32 0 }, i32 %x, 1
  ret { i32, i32 } %r
}

; CHECK-LABEL: define i32 @struct_result(
; CHECK: ret i32 3
define i32 @struct_result() {
  %both = call { i32, i32 } @pair(i32 1)
  %r = extractvalue { i32, i32 } %both, 0
  ret i32 %r
}

; CHECK-LABEL: define i32 @global(
; CHECK-NEXT: ret i32 5
define i32 @global() {
  %r = load i32, ptr @always_five
  store i32 %r, ptr @always_five
  ret i32 %r
}

; CHECK-LABEL: define internal void @never_called(
; CHECK-NEXT: unreachable
define internal void @never_called() {
  store i32 6, ptr @always_five
  ret void
}

; %fixed is the same in every activation, and %n is not.
; CHECK-LABEL: define internal void @recursive(
; CHECK: call void @use(i32 9)
; CHECK: call void @use(i32 %n)
define internal void @recursive(i32 %n, i32 %fixed) {
  call void @use(i32 %fixed)
  call void @use(i32 %n)
  %next = add i32 %n, 1
  call void @recursive(i32 %next, i32 %fixed)
  ret void
}

; CHECK-LABEL: define internal void @two_values(i32 range(i32 1, 4) %x)
define internal void @two_values(i32 %x) {
  call void @use(i32 %x)
  ret void
}

; Traps.

; CHECK-LABEL: define internal void @address_taken(
; CHECK-NEXT: call void @use(i32 %x)
define internal void @address_taken(i32 %x) {
  call void @use(i32 %x)
  ret void
}

; CHECK-LABEL: define internal void @gets_a_copy(
; CHECK-NEXT: store i32 1, ptr %p
define internal void @gets_a_copy(ptr byval(i32) %p) {
  store i32 1, ptr %p
  ret void
}

; CHECK-LABEL: define internal i32 @promises(i32 %x)
; CHECK-NEXT: ret i32 poison
define internal noundef i32 @promises(i32 returned %x) {
  ret i32 %x
}

; CHECK: Function Attrs: memory(write, inaccessiblemem: none{{.*}})
; CHECK-LABEL: define internal void @writes_argument(
; CHECK-NEXT: store i32 1, ptr @data
define internal void @writes_argument(ptr %p) memory(argmem: write) {
  store i32 1, ptr %p
  ret void
}

; CHECK-LABEL: define void @callers(
; CHECK: call i32 @promises(i32 8)
define void @callers() {
  call void @two_values(i32 1)
  call void @two_values(i32 3)
  call void @address_taken(i32 1)
  call void @gets_a_copy(ptr byval(i32) @data)
  call void @writes_argument(ptr @data)
  %r = call noundef i32 @promises(i32 returned 8)
  call void @use(i32 %r)
  call void @recursive(i32 0, i32 9)
  ret void
}

define weak i32 @weak() {
  ret i32 1
}

define linkonce_odr i32 @odr() {
  ret i32 2
}

; CHECK-LABEL: define i32 @inexact(
; CHECK: add i32 %a, %b
define i32 @inexact() {
  %a = call i32 @weak()
  %b = call i32 @odr()
  %r = add i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: define internal i32 @tail_callee(
; CHECK: ret i32 4
define internal i32 @tail_callee() {
  call void @use(i32 0)
  ret i32 4
}

; CHECK-LABEL: define i32 @tail_caller(
; CHECK-NEXT: %r = musttail call
; CHECK-NEXT: ret i32 %r
define i32 @tail_caller() {
  %r = musttail call i32 @tail_callee()
  ret i32 %r
}

; CHECK-LABEL: define i32 @another_type(
; CHECK: %r = load i32, ptr @punned
define i32 @another_type() {
  store i8 0, ptr @punned
  %r = load i32, ptr @punned
  ret i32 %r
}

; Equal integers are interchangeable, and equal pointers are not.
; CHECK-LABEL: define void @equality(
; CHECK: store i32 7, ptr %p
define void @equality(ptr %p, i32 %x) {
  %same_address = icmp eq ptr %p, @other
  %same_number = icmp eq i32 %x, 7
  %both = and i1 %same_address, %same_number
  br i1 %both, label %yes, label %no
yes:
  store i32 %x, ptr %p
  ret void
no:
  ret void
}

; Within one object they are.
; CHECK-LABEL: define void @equality_in_one_object(
; CHECK: store i8 1, ptr @other
define void @equality_in_one_object(i64 %offset) {
  %p = getelementptr i8, ptr @other, i64 %offset
  %same = icmp eq ptr %p, @other
  br i1 %same, label %yes, label %no
yes:
  store i8 1, ptr %p
  ret void
no:
  ret void
}
