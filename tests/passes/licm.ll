; RUN: passfuzz opt -passes=pf-licm -stats -S %s 2>%t.stats | FileCheck %s
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; RUN: passfuzz check -passes=pf-licm %s | grep 'not compared' > %t.left
; RUN: echo '  not compared (out of fuel): @into_no_exit' | diff - %t.left

; STATS: 10 pf-licm - instructions hoisted
; STATS: 5 pf-licm - instructions sunk
; STATS: 3 pf-licm - loads hoisted
; STATS: 2 pf-licm - unused instructions deleted

@a = global i8 1
@b = global i8 2
declare i8 @peek(ptr) memory(argmem: read) nounwind willreturn
declare i1 @more() memory(inaccessiblemem: readwrite) nounwind willreturn

; The first iteration is sure to run these, so even the division and the load move, with their metadata.
; CHECK-LABEL: @sure_to_run(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %loaded = load i8, ptr %p, align 1, !noundef
; CHECK-NEXT:   %quotient = sdiv
; CHECK-NEXT:   br label %loop
define i8 @sure_to_run(ptr %p, i8 %x) {
entry:
  br label %loop
loop:
  %sum = phi i8 [ 0, %entry ], [ %new, %loop ]
  %loaded = load i8, ptr %p, !noundef !{}
  %quotient = sdiv i8 %loaded, %x
  %new = add i8 %sum, %quotient
  %more = call i1 @more()
  br i1 %more, label %loop, label %done
done:
  ret i8 %new
}

; Under a guard only what is always defined moves. It keeps its flags, and loses !noundef.
; CHECK-LABEL: @guarded(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %loaded = load i8, ptr @a, align 1, !range !{{[0-9]+$}}
; CHECK-NEXT:   %sum = add nsw
; CHECK-NEXT:   %third = sdiv i8 %sum, 3
; CHECK-NEXT:   br label %loop
define void @guarded(i8 %x) {
entry:
  br label %loop
loop:
  %more = call i1 @more()
  br i1 %more, label %body, label %done
body:
  %loaded = load i8, ptr @a, !noundef !{}, !range !{i8 0, i8 9}
  %sum = add nsw i8 %loaded, %x
  %third = sdiv i8 %sum, 3
  store i8 %third, ptr @b
  br label %loop
done:
  ret void
}

; CHECK-LABEL: @reading_call(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %seen = call
define void @reading_call() {
entry:
  br label %loop
loop:
  %seen = call i8 @peek(ptr @a)
  store i8 %seen, ptr @b
  %more = call i1 @more()
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @neighbouring_field(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %second = getelementptr
; CHECK-NEXT:   %loaded = load
define void @neighbouring_field(ptr %p) {
entry:
  br label %loop
loop:
  %second = getelementptr i8, ptr %p, i64 1
  %loaded = load i8, ptr %second
  store i8 %loaded, ptr %p
  %more = call i1 @more()
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @out_of_a_nest(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %square = mul
define void @out_of_a_nest(i8 %x) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  %square = mul i8 %x, %x
  store i8 %square, ptr @a
  %again = call i1 @more()
  br i1 %again, label %inner, label %latch
latch:
  %more = call i1 @more()
  br i1 %more, label %outer, label %done
done:
  ret void
}

; CHECK-LABEL: @into_no_exit(
; CHECK:        %i = phi
; CHECK-NEXT:   %next = add
; CHECK-NEXT:   store
define void @into_no_exit() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %square = mul i8 %i, %i
  %unused = add i8 %square, 1
  %next = add i8 %i, 1
  store volatile i8 %next, ptr @a
  br label %loop
}

; CHECK-LABEL: @into_one_exit(
; CHECK:      done:
; CHECK-NEXT:   %i.lcssa = phi i64 [ %i, %loop ]
; CHECK-NEXT:   %at.sunk = getelementptr i8, ptr %p, i64 %i.lcssa
; CHECK-NEXT:   %item.sunk = load i8, ptr %at.sunk
; CHECK-NEXT:   %r.sunk = udiv i8 100, %item.sunk
; CHECK-NEXT:   ret i8 %r.sunk
define i8 @into_one_exit(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %p, i64 %i
  %item = load i8, ptr %at
  %r = udiv i8 100, %item
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret i8 %r
}

; CHECK-LABEL: @into_many_exits(
; CHECK:      early:
; CHECK:        [[EARLY:%r.sunk[0-9]*]] = add
; CHECK:      late:
; CHECK:        [[LATE:%r.sunk[0-9]*]] = add
; CHECK:      join:
; CHECK-NEXT:   phi i8 [ [[LATE]], %late ], [ [[EARLY]], %early ]
define i8 @into_many_exits(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %square = mul i8 %i, %i
  %r = add i8 %square, %n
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
  ret i8 %r
}
