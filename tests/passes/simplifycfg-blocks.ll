; What pf-simplifycfg does with the local utilities: terminators, blocks and phis.
; RUN: passfuzz opt -passes=pf-simplifycfg -stats -S %s 2>%t.stats | FileCheck %s
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; RUN: passfuzz check -passes=pf-simplifycfg %s | grep 'not compared' > %t.left
; RUN: echo '  not compared (every run of the changed code is undefined): @same_target @unlisted_address' | diff - %t.left
; RUN: passfuzz opt -passes=pf-simplifycfg %s | passfuzz check -passes=pf-simplifycfg - | grep '^unchanged'

; STATS: pf-simplifycfg - blocks merged
; STATS: 1 pf-simplifycfg - blocks rid of duplicate phis
; STATS: pf-simplifycfg - forwarding blocks removed
; STATS: pf-simplifycfg - instructions simplified
; STATS: pf-simplifycfg - terminators folded
; STATS: pf-simplifycfg - unreachable blocks removed

@label = global ptr blockaddress(@unreachable_blocks, %taken)
declare void @note(i8)

; A constant folds a branch, that collapses a phi, and that folds a compare and the next branch.
; CHECK-LABEL: @cascade(
; CHECK-NEXT: entry:
; CHECK-NEXT:   call void @note(i8 3)
; CHECK-NEXT:   ret void
define void @cascade() {
entry:
  br i1 false, label %side, label %join
side:
  call void @note(i8 1)
  br label %join
join:
  %v = phi i8 [ 3, %entry ], [ 4, %side ]
  %is_three = icmp eq i8 %v, 3
  br i1 %is_three, label %then, label %done
then:
  call void @note(i8 %v)
  br label %done
done:
  ret void
}

; CHECK-LABEL: @same_target(
; CHECK-NEXT: entry:
; CHECK-NEXT:   ret i8 %x
define i8 @same_target(i8 %x, ptr %to) {
entry:
  %c = icmp eq i8 %x, 0
  br i1 %c, label %choice, label %choice
choice:
  %v = phi i8 [ %x, %entry ], [ %x, %entry ]
  switch i8 %x, label %jump [ i8 1, label %jump ]
jump:
  indirectbr ptr %to, [ label %done, label %done ]
done:
  ret i8 %v
}

; CHECK-LABEL: @constant_switches(
; CHECK-NEXT:   call void @note(i8 2)
; CHECK-NEXT:   ret void
define void @constant_switches() {
  switch i8 2, label %wrong [ i8 1, label %wrong
                              i8 2, label %two ]
two:
  call void @note(i8 2)
  switch i8 5, label %done [ i8 1, label %wrong ]
wrong:
  call void @note(i8 0)
  br label %done
done:
  ret void
}

; The default inherits the weight of its twin, and the phi loses that entry.
; CHECK-LABEL: @case_like_default(
; CHECK:        switch i8 %x, label %join [
; CHECK-NEXT:     i8 3, label %three
; CHECK-NEXT:     i8 2, label %two
; CHECK-NEXT:   ], !prof ![[CASES:[0-9]+]]
; CHECK:        phi i8 [ {{[^]]*}} ], [ {{[^]]*}} ], [ {{[^]]*}} ]{{$}}
define i8 @case_like_default(i8 %x) {
entry:
  switch i8 %x, label %join [ i8 1, label %join
                              i8 2, label %two
                              i8 3, label %three ], !prof !{!"branch_weights", i32 10, i32 1, i32 2, i32 3}
two:
  call void @note(i8 2)
  br label %join
three:
  call void @note(i8 3)
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ 0, %entry ], [ 2, %two ], [ 3, %three ]
  ret i8 %r
}

; CHECK-LABEL: @one_case(
; CHECK-NEXT:   %case = icmp eq i8 %x, 7
; CHECK-NEXT:   br i1 %case, label %seven, label %done, !prof ![[BRANCH:[0-9]+]]
define void @one_case(i8 %x) {
  switch i8 %x, label %done [ i8 7, label %seven ], !prof !{!"branch_weights", i32 10, i32 1}
seven:
  call void @note(i8 7)
  br label %done
done:
  ret void
}

; CHECK-LABEL: @known_address(
; CHECK-NEXT:   call void @note(i8 1)
; CHECK-NEXT:   ret void
define void @known_address() {
  indirectbr ptr blockaddress(@known_address, %right), [ label %wrong, label %right ]
wrong:
  unreachable
right:
  call void @note(i8 1)
  ret void
}

; CHECK-LABEL: @unlisted_address(
; CHECK-NEXT:   unreachable
; CHECK-NEXT: }
define void @unlisted_address() {
  indirectbr ptr blockaddress(@unlisted_address, %unlisted), [ label %listed ]
listed:
  br label %unlisted
unlisted:
  ret void
}

; CHECK-LABEL: @unreachable_blocks(
; CHECK-NEXT: entry:
; CHECK-NEXT:   ret i8 1
; CHECK-EMPTY:
; CHECK-NEXT: taken:
; CHECK-NEXT:   unreachable
; CHECK-NEXT: }
define i8 @unreachable_blocks() {
entry:
  br label %done
island:
  %own = add i8 %own, 1
  br i1 undef, label %island, label %taken
taken:
  br label %done
done:
  %r = phi i8 [ 1, %entry ], [ %own, %taken ]
  ret i8 %r
}

; The entry leads to both blocks, and the phis agree on what it brings.
; CHECK-LABEL: @forwarding(
; CHECK-NOT:  forward:
; CHECK:      join:
; CHECK-NEXT:   %r = phi i8
; CHECK-DAG:      [ 2, %side ]
; CHECK-DAG:      [ 1, %entry ]
; CHECK-DAG:      [ 1, %entry ]
define i8 @forwarding(i8 %x) {
entry:
  switch i8 %x, label %side [ i8 1, label %forward
                              i8 2, label %join ]
side:
  call void @note(i8 0)
  br label %forward
forward:
  %v = phi i8 [ 1, %entry ], [ 2, %side ]
  br label %join
join:
  %r = phi i8 [ 1, %entry ], [ %v, %forward ]
  ret i8 %r
}

; The first two phis are equal only once the last two have become one.
; CHECK-LABEL: @duplicate_phis(
; CHECK:      loop:
; CHECK-NEXT:   %old = phi
; CHECK-NEXT:   %i = phi
; CHECK-NEXT:   call void @note(i8 %old)
; CHECK-NEXT:   call void @note(i8 %old)
define void @duplicate_phis(i8 %n) {
entry:
  br label %loop
loop:
  %old = phi i8 [ 9, %entry ], [ %i, %loop ]
  %old_twin = phi i8 [ 9, %entry ], [ %twin, %loop ]
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %twin = phi i8 [ %next, %loop ], [ 0, %entry ]
  call void @note(i8 %old)
  call void @note(i8 %old_twin)
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK: ![[CASES]] = !{!"branch_weights", i32 11, i32 3, i32 2}
; CHECK: ![[BRANCH]] = !{!"branch_weights", i32 1, i32 10}
