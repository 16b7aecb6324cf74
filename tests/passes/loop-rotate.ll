; RUN: passfuzz opt -passes=pf-loop-rotate -stats -S %s 2>%t.stats | FileCheck %s
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; RUN: passfuzz check -passes=pf-loop-rotate %s | grep '^agrees'

; STATS: 2 pf-loop-rotate - first tests folded
; STATS: 5 pf-loop-rotate - loops rotated

declare void @note(i8)

; CHECK-LABEL: @count(
; CHECK-NEXT: entry:
; CHECK-NEXT:   call void @note(i8 0)
; CHECK-NEXT:   [[FIRST:%.*]] = icmp slt i8 0, %n
; CHECK-NEXT:   br i1 [[FIRST]], label %body.preheader, label %done
; CHECK:      body:
; CHECK-NEXT:   [[I:%.*]] = phi i8 [ %next, %body ], [ 0, %body.preheader ]
; CHECK-NEXT:   %next = add i8 [[I]], 1
; CHECK-NEXT:   call void @note(i8 %next)
; CHECK-NEXT:   %more = icmp slt i8 %next, %n
; CHECK-NEXT:   br i1 %more, label %body, label %done.exit, !llvm.loop
; CHECK:      done.exit:
; CHECK-NEXT:   [[LAST:%.*]] = phi i8 [ %next, %body ]
; CHECK:      done:
; CHECK-NEXT:   [[R:%.*]] = phi i8 [ 0, %entry ], [ [[LAST]], %done.exit ]
; CHECK-NEXT:   ret i8 [[R]]
define i8 @count(i8 %n) {
entry:
  br label %head
head:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  call void @note(i8 %i)
  %more = icmp slt i8 %i, %n
  br i1 %more, label %body, label %done
body:
  %next = add i8 %i, 1
  br label %head, !llvm.loop !0
done:
  ret i8 %i
}

; The first test is known to pass, and the phis read each other.
; CHECK-LABEL: @swap(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br label %body
; CHECK:      body:
; CHECK-DAG:    [[A:%a[0-9]*]] = phi i8 [ [[B:%b[0-9]*]], %body ], [ %x, %entry ]
; CHECK-DAG:    [[B]] = phi i8 [ [[A]], %body ], [ %y, %entry ]
; CHECK:      done:
; CHECK-NEXT:   phi i8 [ [[B]], %body ]
define i8 @swap(i8 %x, i8 %y) {
entry:
  br label %head
head:
  %a = phi i8 [ %x, %entry ], [ %b, %body ]
  %b = phi i8 [ %y, %entry ], [ %a, %body ]
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %stop = icmp eq i8 %i, 3
  br i1 %stop, label %done, label %body
body:
  %next = add i8 %i, 1
  br label %head
done:
  ret i8 %a
}

; A second exit, from the middle of the loop, uses a value of the header.
; CHECK-LABEL: @search(
; CHECK:      body:
; CHECK-DAG:    [[SQUARE:%square[0-9]*]] = phi i8 [ %square, %latch ], [ 0, %body.preheader ]
; CHECK:      found:
; CHECK-NEXT:   phi i8 [ [[SQUARE]], %body ]
define i8 @search(i8 %n, i8 %wanted) {
entry:
  br label %head
head:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %square = mul i8 %i, %i
  %more = icmp ult i8 %i, %n
  br i1 %more, label %body, label %done
body:
  %hit = icmp ugt i8 %square, %wanted
  br i1 %hit, label %found, label %latch
latch:
  %next = add i8 %i, 1
  br label %head
found:
  ret i8 %square
done:
  ret i8 -1
}

; CHECK-LABEL: @nest(
; CHECK:        br i1 %inner_more, label %inner_body,
; CHECK:        br i1 %outer_more, label %outer_body,
define void @nest() {
entry:
  br label %outer
outer:
  %i = phi i8 [ 0, %entry ], [ %next_i, %outer_latch ]
  %outer_more = icmp ult i8 %i, 3
  br i1 %outer_more, label %outer_body, label %done
outer_body:
  br label %inner
inner:
  %j = phi i8 [ 0, %outer_body ], [ %next_j, %inner_body ]
  %inner_more = icmp ult i8 %j, %i
  br i1 %inner_more, label %inner_body, label %outer_latch
inner_body:
  call void @note(i8 %j)
  %next_j = add i8 %j, 1
  br label %inner
outer_latch:
  %next_i = add i8 %i, 1
  br label %outer
done:
  ret void
}

!0 = distinct !{!0}
