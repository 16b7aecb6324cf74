; RUN: passfuzz opt -passes=pf-elide-casts -stats -S %s 2>%t.stats \
; RUN:   | FileCheck %s --implicit-check-not=ptrtoint --implicit-check-not=inttoptr
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; RUN: passfuzz check -passes=pf-elide-casts %s | grep '^agrees'

; STATS-DAG: pf-elide-casts{{.*}}casts dropped
; STATS-DAG: pf-elide-casts{{.*}}casts rebuilt
; STATS-DAG: 1 pf-elide-casts{{.*}}round trips removed

target datalayout = "e-ni:2"

declare i64 @may_throw()
declare void @take(ptr, ptr addrspace(1))
declare i32 @personality(...)

; CHECK-LABEL: @once_a_block(
; CHECK:      left:
; CHECK-NEXT:   [[L:%.*]] = ptrtoint ptr %p to i64
; CHECK-NEXT:   add i64 [[L]], [[L]]
; CHECK:      right:
; CHECK-NEXT:   [[R:%.*]] = ptrtoint ptr %p to i64
; CHECK-NEXT:   ret i64 [[R]]
define i64 @once_a_block(i1 %c, ptr %p) {
entry:
  %a = ptrtoint ptr %p to i64
  %b = ptrtoint ptr %p to i64
  br i1 %c, label %left, label %right
left:
  %sum = add i64 %a, %b
  ret i64 %sum
right:
  ret i64 %a
}

; CHECK-LABEL: @several_edges(
; CHECK:      fork:
; CHECK-NEXT:   [[A:%.*]] = ptrtoint
; CHECK-NEXT:   switch
; CHECK:        phi i64 [ [[A]], %fork ], [ [[A]], %fork ]
define i64 @several_edges(i8 %x, ptr %p) {
entry:
  %a = ptrtoint ptr %p to i64
  br label %fork
fork:
  switch i8 %x, label %join [ i8 0, label %join ]
join:
  %r = phi i64 [ %a, %fork ], [ %a, %fork ]
  ret i64 %r
}

; CHECK-LABEL: @invoked(
; CHECK:      second:
; CHECK-NEXT:   [[P:%.*]] = inttoptr i64 %n to ptr
; CHECK-NEXT:   invoke
; CHECK:        phi ptr [ null, %entry ], [ [[P]], %second ]
define ptr @invoked() personality ptr @personality {
entry:
  %n = invoke i64 @may_throw() to label %first unwind label %pad
first:
  %p = inttoptr i64 %n to ptr
  br label %second
second:
  %unused = invoke i64 @may_throw() to label %done unwind label %pad
done:
  ret ptr null
pad:
  %r = phi ptr [ null, %entry ], [ %p, %second ]
  %caught = landingpad { ptr, i32 } cleanup
  ret ptr %r
}

; CHECK-LABEL: @integer_round_trip(
; CHECK-NEXT:   ret i64 %n
define i64 @integer_round_trip(i64 %n) {
  %p = inttoptr i64 %n to ptr
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}

; CHECK-LABEL: @pointer_round_trip(
; CHECK-NEXT:   ptrtoint
; CHECK-NEXT:   inttoptr
define ptr @pointer_round_trip(ptr %p) {
  %n = ptrtoint ptr %p to i64
  %r = inttoptr i64 %n to ptr
  ret ptr %r
}

; CHECK-LABEL: @other_width(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %p = inttoptr i128
; CHECK-NEXT:   %r = ptrtoint
define i128 @other_width(i128 %n) {
entry:
  %p = inttoptr i128 %n to ptr
  %r = ptrtoint ptr %p to i128
  br label %next
next:
  ret i128 %r
}

; CHECK-LABEL: @address_spaces(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %unstable = ptrtoint ptr addrspace(2)
; CHECK:      next:
; CHECK-NEXT:   inttoptr i64 %n to ptr{{$}}
; CHECK-NEXT:   inttoptr i64 %n to ptr addrspace(1)
define i64 @address_spaces(i64 %n, ptr addrspace(2) %moving) {
entry:
  %near = inttoptr i64 %n to ptr
  %far = inttoptr i64 %n to ptr addrspace(1)
  %unstable = ptrtoint ptr addrspace(2) %moving to i64
  br label %next
next:
  call void @take(ptr %near, ptr addrspace(1) %far)
  ret i64 %unstable
}
