; RUN: passfuzz opt -passes=pf-lcssa -stats -S %s 2>%t.stats | FileCheck %s
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; RUN: passfuzz check -passes=pf-lcssa %s | grep '^agrees'

; STATS: 7 pf-lcssa - phis added

; CHECK-LABEL: @exits_meet(
; CHECK:      early:
; CHECK-NEXT:   phi i8 [ %i, %loop ]
; CHECK:      late:
; CHECK-NEXT:   phi i8 [ %i, %latch ]
; CHECK:      join:
; CHECK-NEXT:   [[BOTH:%.*]] = phi i8
; CHECK-NEXT:   ret i8 [[BOTH]]
define i8 @exits_meet(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %found = icmp eq i8 %i, %n
  br i1 %found, label %early, label %latch
latch:
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 9
  br i1 %more, label %loop, label %late
early:
  br label %join
late:
  br label %join
join:
  ret i8 %i
}

; CHECK-LABEL: @nest(
; CHECK:      latch:
; CHECK-NEXT:   [[INNER:%.*]] = phi i8 [ %next, %inner ]
; CHECK:      done:
; CHECK-NEXT:   [[OUTER:%.*]] = phi i8 [ [[INNER]], %latch ]
; CHECK-NEXT:   ret i8 [[OUTER]]
define i8 @nest(i8 %n) {
entry:
  br label %outer
outer:
  %start = phi i8 [ 0, %entry ], [ %next, %latch ]
  br label %inner
inner:
  %i = phi i8 [ %start, %outer ], [ %next, %inner ]
  %next = add i8 %i, 1
  %odd = trunc i8 %next to i1
  br i1 %odd, label %inner, label %latch
latch:
  %more = icmp ult i8 %next, %n
  br i1 %more, label %outer, label %done
done:
  ret i8 %next
}

; CHECK-LABEL: @twin_edges(
; CHECK:        %i.lcssa = phi i8 [ %i, %loop ], [ %i, %loop ]
; CHECK-NEXT:   ret i8 %i.lcssa
; CHECK:      island:
; CHECK-NEXT:   ret i8 %next
define i8 @twin_edges(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %n, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  switch i8 %i, label %loop [ i8 7, label %done
                              i8 99, label %done ]
done:
  ret i8 %i
island:
  ret i8 %next
}

; A lifetime marker cannot take a phi, so the markers go.
; CHECK-LABEL: @marked(
; CHECK-NOT:    call
; CHECK:        load i8, ptr %slot.lcssa
; CHECK-NEXT:   ret i8
define i8 @marked(i1 %c) {
entry:
  br label %loop
loop:
  %slot = alloca i8
  call void @llvm.lifetime.start(ptr %slot)
  store i8 1, ptr %slot
  br i1 %c, label %loop, label %done
done:
  %r = load i8, ptr %slot
  call void @llvm.lifetime.end(ptr %slot)
  ret i8 %r
}

; CHECK-LABEL: @token(
; CHECK-NOT:    phi
; CHECK:        ret void
define void @token(i1 %c) {
entry:
  br label %loop
loop:
  %saved = call token @llvm.coro.save(ptr null)
  br i1 %c, label %loop, label %done
done:
  %how = call i8 @llvm.coro.suspend(token %saved, i1 false)
  ret void
}
