; RUN: passfuzz opt -passes=pf-break-crit-edges -stats -S %s 2>%t.stats | FileCheck %s
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; RUN: passfuzz check -passes=pf-break-crit-edges %s | grep '^agrees'

; STATS: 6 pf-break-crit-edges - edges split

declare i32 @may_throw()
declare i32 @personality(...)

; CHECK-LABEL: @triangle(
; CHECK:        br i1 %c, label %side, label %join.edge
; CHECK:      join.edge:
; CHECK-NEXT:   br label %join
; CHECK:        phi i32 [ 1, %join.edge ], [ 2, %side ]
define i32 @triangle(i1 %c) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %r = phi i32 [ 1, %entry ], [ 2, %side ]
  ret i32 %r
}

; Each of two edges between the same blocks gets its own.
; CHECK-LABEL: @twin_edges(
; CHECK:        i8 1, label %[[FIRST:.*]]
; CHECK-NEXT:   i8 2, label %[[SECOND:.*]]
; CHECK:        phi i8 [ %x, %[[FIRST]] ], [ %x, %[[SECOND]] ], [ 0, %other ]
define i8 @twin_edges(i8 %x) {
entry:
  switch i8 %x, label %other [ i8 1, label %join
                               i8 2, label %join ]
other:
  br label %join
join:
  %r = phi i8 [ %x, %entry ], [ %x, %entry ], [ 0, %other ]
  ret i8 %r
}

; CHECK-LABEL: @back_edge(
; CHECK:        phi i8 [ 0, %entry ], [ %next, %loop.edge ]
; CHECK:        br i1 %more, label %loop.edge, label %done
define i8 @back_edge(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i8 %i
}

; CHECK-LABEL: @normal_edge(
; CHECK:        to label %[[EDGE:join.edge.*]] unwind label %pad
; CHECK:        phi i32 [ %got, %[[EDGE]] ], [ 0, %join.edge{{.*}} ], [ -1, %pad ]
define i32 @normal_edge(i1 %c) personality ptr @personality {
entry:
  br i1 %c, label %call, label %join
call:
  %got = invoke i32 @may_throw() to label %join unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } catch ptr null
  br label %join
join:
  %r = phi i32 [ %got, %call ], [ 0, %entry ], [ -1, %pad ]
  ret i32 %r
}
