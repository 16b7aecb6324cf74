; RUN: passfuzz opt -passes=pf-loop-simplify -stats -S %s 2>%t.stats | FileCheck %s
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; RUN: passfuzz check -passes=pf-loop-simplify %s | grep '^agrees'

; STATS: 1 pf-loop-simplify - back edges merged
; STATS: 2 pf-loop-simplify - exits added
; STATS: 2 pf-loop-simplify - preheaders added

; CHECK-LABEL: @two_ways_in(
; CHECK:      loop.preheader:
; CHECK-NEXT:   [[FIRST:%.*]] = phi i8 {{.*}}[ 5, %side ]
; CHECK-NEXT:   br label %loop
; CHECK:        %i = phi i8 [ %next, %loop ], [ [[FIRST]], %loop.preheader ]
define i8 @two_ways_in(i1 %c, i8 %n) {
entry:
  br i1 %c, label %side, label %loop
side:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ 5, %side ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i8 %i
}

; The loop's metadata moves to its new back edge.
; CHECK-LABEL: @two_ways_back(
; CHECK:      loop.latch:
; CHECK-NEXT:   [[NEXT:%.*]] = phi i8
; CHECK-NEXT:   br label %loop, !llvm.loop
; CHECK:        %i = phi i8 [ 0, %entry ], [ [[NEXT]], %loop.latch ]
; CHECK-NOT:    !llvm.loop
; CHECK:        ret i8
define i8 @two_ways_back(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %one, %loop ], [ %two, %slow ]
  %one = add i8 %i, 1
  %quick = icmp ult i8 %i, 4
  br i1 %quick, label %loop, label %slow, !llvm.loop !0
slow:
  %two = add nuw i8 %i, 2
  %more = icmp ult i8 %two, %n
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret i8 %i
}

; The new exit takes over the phi that closes the loop.
; CHECK-LABEL: @shared_exit(
; CHECK:      done.exit:
; CHECK-NEXT:   [[LAST:%.*]] = phi i8 [ %i, %loop ]
; CHECK:        %r = phi i8 [ 9, %entry ], [ [[LAST]], %done.exit ]
define i8 @shared_exit(i1 %c, i8 %n) {
entry:
  br i1 %c, label %loop, label %done
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  %r = phi i8 [ 9, %entry ], [ %i, %loop ]
  ret i8 %r
}

; The inner loop leaves straight for the header of the outer one.
; CHECK-LABEL: @nest(
; CHECK:      outer.exit:
; CHECK:        br label %outer
; CHECK:        switch i8 %j, label %inner [
; CHECK-NEXT:     i8 3, label %outer.exit
define void @nest(i8 %n) {
entry:
  br label %outer
outer:
  %i = phi i8 [ 0, %entry ], [ %next, %inner ]
  %next = add i8 %i, 1
  br label %inner
inner:
  %j = phi i8 [ %i, %outer ], [ %down, %inner ]
  %down = add i8 %j, -1
  switch i8 %j, label %inner [ i8 3, label %outer
                               i8 0, label %done ]
done:
  ret void
}

!0 = distinct !{!0}
