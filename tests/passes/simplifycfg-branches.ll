; The rules by which pf-simplifycfg gets rid of branches.
; RUN: passfuzz opt -passes=pf-simplifycfg -stats -S %s 2>%t.stats | FileCheck %s
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; RUN: passfuzz check -passes=pf-simplifycfg %s | grep '^agrees'
; RUN: passfuzz opt -passes=pf-simplifycfg %s | passfuzz check -passes=pf-simplifycfg - | grep '^unchanged'

; STATS: pf-simplifycfg - blocks cut short
; STATS: pf-simplifycfg - branches to unreachable dropped
; STATS: 1 pf-simplifycfg - chained branches joined
; STATS: 2 pf-simplifycfg - common instructions hoisted
; STATS: pf-simplifycfg - diamonds turned into selects
; STATS: 1 pf-simplifycfg - edges threaded
; STATS: 2 pf-simplifycfg - repeated conditions folded
; STATS: 2 pf-simplifycfg - returns merged
; STATS: 1 pf-simplifycfg - stores speculated

@g = global i8 0
declare void @note(i8)
declare void @stop() noreturn

; CHECK-LABEL: @diamond(
; CHECK-NEXT:   %sum = add nsw i8 %x, 1
; CHECK-NEXT:   %third = udiv i8 %x, 3
; CHECK-NEXT:   %chosen = select i1 %c, i8 %sum, i8 %third, !prof
; CHECK-NEXT:   ret i8 %chosen
define i8 @diamond(i1 %c, i8 %x) {
  br i1 %c, label %left, label %right, !prof !{!"branch_weights", i32 1, i32 2}
left:
  %sum = add nsw i8 %x, 1
  ret i8 %sum
right:
  %third = udiv i8 %x, 3
  ret i8 %third
}

; CHECK-LABEL: @safe_loads(
; CHECK:        %global = load i8, ptr @g, align 1{{$}}
; CHECK-NEXT:   %again = load i8, ptr %p
; CHECK:        select i1 %c, i8 0, i8 %sum
define i8 @safe_loads(i1 %c, ptr %p) {
entry:
  store i8 1, ptr %p
  br i1 %c, label %join, label %side
side:
  %global = load i8, ptr @g, !noundef !{}
  %again = load i8, ptr %p
  %sum = add i8 %global, %again
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ %sum, %side ]
  ret i8 %r
}

; The store takes the alignment that is known on both paths.
; CHECK-LABEL: @second_store(
; CHECK:        %chosen = select i1 %c, i32 %v, i32 17
; CHECK-NEXT:   store i32 %chosen, ptr %p, align 1
; CHECK-NEXT:   ret void
define void @second_store(i1 %c, ptr %p, i32 %v) {
  store i32 17, ptr %p, align 1
  br i1 %c, label %aligned, label %done
aligned:
  store i32 %v, ptr %p, align 8
  br label %done
done:
  ret void
}

; Undef gives way only to a value that cannot be poison. Poison gives way to any.
; CHECK-LABEL: @undef_and_poison(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %chosen = select i1 %c, i8 %x, i8 undef
; CHECK-NEXT:   call void @note(i8 %chosen)
; CHECK-NEXT:   call void @note(i8 %defined)
; CHECK-NEXT:   call void @note(i8 %x)
define void @undef_and_poison(i1 %c, i8 %x, i8 noundef %defined) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %first = phi i8 [ undef, %entry ], [ %x, %side ]
  %second = phi i8 [ undef, %entry ], [ %defined, %side ]
  %third = phi i8 [ poison, %entry ], [ %x, %side ]
  call void @note(i8 %first)
  call void @note(i8 %second)
  call void @note(i8 %third)
  ret void
}

; CHECK-LABEL: @undef_case(
; CHECK-NOT:  other:
; CHECK:        phi i8 {{.*}}[ %defined, %entry ]
define i8 @undef_case(i8 %k, i8 noundef %defined) {
entry:
  switch i8 %k, label %other [ i8 3, label %join
                               i8 8, label %eight ]
other:
  br label %join
eight:
  call void @note(i8 8)
  br label %join
join:
  %r = phi i8 [ undef, %other ], [ %defined, %entry ], [ 6, %eight ]
  ret i8 %r
}

; CHECK-LABEL: @chained(
; CHECK-NEXT:   %small = icmp
; CHECK-NEXT:   %chosen = select i1 %c, i1 true, i1 %small
; CHECK-NEXT:   br i1 %chosen, label %then, label %done
define void @chained(i1 %c, i8 %x) {
  br i1 %c, label %then, label %second
second:
  %small = icmp ult i8 %x, 9
  br i1 %small, label %then, label %done
then:
  call void @note(i8 1)
  br label %done
done:
  ret void
}

; CHECK-LABEL: @common_start(
; CHECK-NEXT:   %a = load i8, ptr %p, align 1{{$}}
; CHECK-NEXT:   %b = add nuw i8 %a, 1
; CHECK-NEXT:   br i1 %c
define void @common_start(i1 %c, ptr %p) {
  br i1 %c, label %left, label %right
left:
  %a = load i8, ptr %p, !range !{i8 0, i8 9}
  %b = add nuw nsw i8 %a, 1
  call void @note(i8 %b)
  br label %done
right:
  %a2 = load i8, ptr %p
  %b2 = add nuw i8 %a2, 1
  store i8 %b2, ptr @g
  br label %done
done:
  ret void
}

; CHECK-LABEL: @repeated(
; CHECK:      first:
; CHECK-NEXT:   call void @note(i8 1)
; CHECK-NEXT:   %case = icmp eq i8 %x, 4
; CHECK-NOT:  wrong
; CHECK:        ret void
define void @repeated(i1 %c, i8 %x) {
  br i1 %c, label %first, label %done
first:
  call void @note(i8 1)
  br i1 %c, label %choice, label %wrong
choice:
  switch i8 %x, label %done [ i8 4, label %four
                              i8 5, label %five ]
four:
  call void @note(i8 4)
  switch i8 %x, label %wrong [ i8 4, label %done
                               i8 6, label %five ]
five:
  br label %done
wrong:
  call void @note(i8 0)
  br label %done
done:
  ret void
}

; CHECK-LABEL: @threaded(
; CHECK:      known:
; CHECK-NEXT:   call void @note(i8 1)
; CHECK-NEXT:   br label %then
; CHECK:      unknown:
; CHECK-NEXT:   call void @note(i8 2)
; CHECK-NEXT:   br i1 %d, label %then, label %done
define void @threaded(i1 %c, i1 %d) {
  br i1 %c, label %known, label %unknown
known:
  call void @note(i8 1)
  br label %test
unknown:
  call void @note(i8 2)
  br label %test
test:
  %flag = phi i1 [ true, %known ], [ %d, %unknown ]
  br i1 %flag, label %then, label %done
then:
  call void @note(i8 3)
  br label %done
done:
  ret void
}

; CHECK-LABEL: @undefined_paths(
; CHECK-NEXT:   %case = icmp eq i8 %x, 4
; CHECK-NEXT:   br i1 %case, label %stopped, label %done
; CHECK:        call void @stop()
; CHECK-NEXT:   unreachable
define void @undefined_paths(i8 %x) {
  switch i8 %x, label %done [ i8 1, label %null_store
                              i8 2, label %null_call
                              i8 3, label %false_assumption
                              i8 4, label %stopped ]
null_store:
  store i8 1, ptr @g
  store i8 1, ptr null
  br label %done
null_call:
  call void null()
  br label %done
false_assumption:
  call void @llvm.assume(i1 false)
  br label %done
stopped:
  call void @stop()
  call void @note(i8 0)
  br label %done
done:
  ret void
}
