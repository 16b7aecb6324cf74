; RUN: passfuzz opt -passes=pf-clone-blocks -stats -S %s 2>%t.stats | FileCheck %s
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; RUN: passfuzz check -passes=pf-clone-blocks %s | grep '^agrees'
; RUN: passfuzz check -passes=pf-clone-blocks,pf-clone-blocks %s | grep '^agrees'

; STATS-DAG: 3 pf-clone-blocks{{.*}}functions doubled
; STATS-DAG: 3 pf-clone-blocks{{.*}}loops that may change copies
; STATS-DAG: pf-clone-blocks{{.*}}values merged

declare i8 @may_throw()
declare void @single() noduplicate
declare i32 @personality(...)

; %step is defined before the loop, so inside it either twin may have run.
; CHECK-LABEL: @loop(
; CHECK-NEXT: choose:
; CHECK-NEXT:   [[C:%.*]] = freeze i1 poison
; CHECK-NEXT:   br i1 [[C]], label %entry, label %entry1
; CHECK:      loop.cross:
; CHECK-NEXT:   [[C:%.*]] = freeze i1 poison
; CHECK-NEXT:   br i1 [[C]], label %loop, label %[[LOOP2:.*]]
; CHECK:      loop:
; CHECK-NEXT:   [[STEP:%step.*]] = phi i8
; CHECK:        %next = add i8 %i, [[STEP]]
; CHECK:      entry1:
; CHECK:        br i1 {{.*}}, label %[[LOOP2]], label %loop
define i8 @loop(i8 %x) {
entry:
  %step = or i8 %x, 1
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, %step
  %more = icmp ult i8 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret i8 %next
}

; CHECK-LABEL: @one_frame(
; CHECK-NEXT: choose:
; CHECK-NEXT:   %slot = alloca i8
; CHECK-NOT:    alloca
define i8 @one_frame() {
entry:
  %slot = alloca i8
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i8 0, ptr %slot
  br label %loop
loop:
  %i = load i8, ptr %slot
  %next = add i8 %i, 1
  store i8 %next, ptr %slot
  %more = icmp ult i8 %next, 3
  br i1 %more, label %loop, label %done
done:
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret i8 %next
}

; CHECK-LABEL: @invoked(
; CHECK-COUNT-2: landingpad
define i8 @invoked() personality ptr @personality {
entry:
  %first = invoke i8 @may_throw() to label %loop unwind label %pad
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %first
  br i1 %more, label %loop, label %done
done:
  ret i8 %first
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
}

; CHECK-LABEL: @address_taken(
; CHECK-NOT:    freeze
define void @address_taken() {
entry:
  indirectbr ptr blockaddress(@address_taken, %target), [label %target]
target:
  ret void
}

define void @marked_dynamic_slot(i8 %n) {
  %slot = alloca i8, i8 %n
  call void @llvm.lifetime.start.p0(ptr %slot)
  ret void
}

define void @not_to_be_duplicated() {
  call void @single()
  ret void
}
