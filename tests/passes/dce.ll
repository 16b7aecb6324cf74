; RUN: passfuzz opt -passes=pf-dce -stats -S %s 2>%t.stats | FileCheck %s
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; RUN: passfuzz check -passes=pf-dce %s | grep '^agrees'

; STATS: 21 pf-dce - instructions deleted

declare i32 @pure(i32) memory(read) nounwind willreturn
declare void @use(i32)

; CHECK-LABEL: @chain(
; CHECK-NEXT:   ret i32 %x
define i32 @chain(i32 %x, ptr %p) {
  %loaded = load i32, ptr %p
  %quotient = sdiv i32 %loaded, %x
  %called = call i32 @pure(i32 %quotient)
  %twice = add i32 %called, %called
  ret i32 %x
}

; CHECK-LABEL: @idle_intrinsics(
; CHECK-NEXT:   ret void
define void @idle_intrinsics() {
  %slot = alloca i32
  %top = call ptr @llvm.stacksave()
  call void @llvm.lifetime.start(ptr %slot)
  %unread = load i32, ptr %slot
  call void @llvm.assume(i1 true)
  call void @llvm.lifetime.end(ptr %slot)
  ret void
}

; Two phis feed each other and a third, beside a cycle that is needed.
; CHECK-LABEL: @cycles(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br label %loop
; CHECK:      loop:
; CHECK-NEXT:   %i = phi
; CHECK-NEXT:   %next = add i8 %i, 1
; CHECK-NEXT:   %more = icmp
; CHECK:      done:
; CHECK-NEXT:   ret void
define void @cycles(i8 %n) {
entry:
  %start = mul i8 %n, 3
  br label %loop
loop:
  %a = phi i8 [ %start, %entry ], [ %b, %loop ]
  %b = phi i8 [ 1, %entry ], [ %sum, %loop ]
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %sum = add i8 %a, %i
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  %last = phi i8 [ %sum, %loop ]
  ret void
}

; The cycle looks live until the alloca has lost its load, and with that its marker.
; CHECK-LABEL: @cycle_behind_a_marker(
; CHECK:      loop:
; CHECK-NEXT:   br i1 %c
define void @cycle_behind_a_marker(i1 %c) {
entry:
  br label %loop
loop:
  %size = phi i32 [ 1, %entry ], [ %larger, %loop ]
  %larger = add i32 %size, 1
  %slot = alloca i8, i32 %size
  call void @llvm.lifetime.start(ptr %slot)
  %unread = load i8, ptr %slot
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @unreachable_code(
; CHECK:      island:
; CHECK-NEXT:   br label %island
define void @unreachable_code() {
  ret void
island:
  %own = phi i32 [ %own, %island ]
  br label %island
}
