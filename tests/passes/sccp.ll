; RUN: passfuzz opt -passes=pf-sccp -S -stats %s 2>%t.stats | FileCheck %s
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; STATS: pf-sccp {{.*}} branches folded
; STATS: pf-sccp {{.*}} values replaced by constants

@table = constant [3 x i32] [i32 10, i32 20, i32 30]
declare void @use(i32)

; Only the hope that %x is constant shows that %change never runs.
; CHECK-LABEL: @optimistic(
; CHECK-NOT: change:
; CHECK: ret i32 1
define i32 @optimistic(i1 %again) {
entry:
  br label %loop
loop:
  %x = phi i32 [ 1, %entry ], [ %y, %latch ]
  %differs = icmp ne i32 %x, 1
  br i1 %differs, label %change, label %latch
change:
  call void @use(i32 %x)
  br label %latch
latch:
  %y = phi i32 [ 2, %change ], [ %x, %loop ]
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %y
}

; Both blocks run, but one edge between them does not.
; CHECK-LABEL: @feasible_edges(
; CHECK: ret i32 4
define i32 @feasible_edges(i32 %x) {
entry:
  br i1 true, label %through, label %join
through:
  br label %join
join:
  %r = phi i32 [ %x, %entry ], [ 4, %through ]
  ret i32 %r
}

; CHECK-LABEL: @struct_members(
; CHECK: ret i32 7
define i32 @struct_members(i32 %x, i1 %c) {
  %a = insertvalue { i32, i32 } { i32 7, i32 0 }, i32 %x, 1
  %either = select i1 %c, { i32, i32 } %a, { i32, i32 } { i32 7, i32 9 }
  %r = extractvalue { i32, i32 } %either, 0
  ret i32 %r
}

; CHECK-LABEL: @select_cast_gep_load(
; CHECK-NEXT: ret i32 30
define i32 @select_cast_gep_load(i8 %x) {
  %narrow = select i1 false, i8 %x, i8 2
  %index = zext i8 %narrow to i64
  %at = getelementptr [3 x i32], ptr @table, i64 0, i64 %index
  %r = load i32, ptr %at
  ret i32 %r
}

; CHECK-LABEL: @vectors(
; CHECK-NEXT: ret <2 x i8> <i8 7, i8 2>
define <2 x i8> @vectors() {
  %v = insertelement <2 x i8> <i8 1, i8 0>, i8 5, i32 1
  %sum = add <2 x i8> %v, <i8 1, i8 2>
  %r = shufflevector <2 x i8> %sum, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i8> %r
}

; CHECK-LABEL: @foldable_calls(
; CHECK-NEXT: ret i1 true
define i1 @foldable_calls() {
  %bits = call i8 @llvm.ctpop.i8(i8 7)
  %pair = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %bits, i8 254)
  %r = extractvalue { i8, i1 } %pair, 1
  ret i1 %r
}

; CHECK-LABEL: @absorbing(
; CHECK-NEXT: ret i128 -1
define i128 @absorbing(i128 %x) {
  %none = and i128 %x, 0
  %all = or i128 -1, %x
  %r = xor i128 %none, %all
  ret i128 %r
}

; CHECK-LABEL: @phis_agree_edge_by_edge(
; CHECK: ret i32 5
define i32 @phis_agree_edge_by_edge(i1 %c) {
entry:
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %a = phi i32 [ 1, %entry ], [ 2, %other ]
  %b = phi i32 [ 3, %other ], [ 4, %entry ]
  %r = add i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: @undef_gives_way(
; CHECK: ret i32 12
define i32 @undef_gives_way(i1 %c) {
entry:
  br i1 %c, label %set, label %join
set:
  br label %join
join:
  %x = phi i32 [ undef, %entry ], [ 6, %set ]
  %r = mul i32 %x, 2
  ret i32 %r
}

; CHECK-LABEL: @branch_on_undef(
; CHECK-NEXT: unreachable
define void @branch_on_undef() {
  br i1 undef, label %a, label %b
a:
  call void @use(i32 1)
  ret void
b:
  ret void
}

; CHECK-LABEL: @select_of_undef(
; CHECK-NEXT: ret i32 %x
define i32 @select_of_undef(i1 %c, i32 noundef %x) {
  %r = select i1 %c, i32 undef, i32 %x
  ret i32 %r
}

; CHECK-LABEL: @ranges(
; CHECK: add nuw nsw i8 %low, 1
; CHECK: zext nneg i8 %next to i32
; CHECK: ret i1 true
define i1 @ranges(i8 %x) {
  %low = and i8 %x, 15
  %next = add i8 %low, 1
  %wide = sext i8 %next to i32
  call void @use(i32 %wide)
  %r = icmp ult i32 %wide, 17
  ret i1 %r
}

; CHECK-LABEL: @idle_mask(
; CHECK: ret i8 %high
define i8 @idle_mask(i8 %x) {
  %high = lshr i8 %x, 4
  %r = and i8 %high, 15
  ret i8 %r
}

; CHECK-LABEL: @not_null(
; CHECK: ret i1 false
define i1 @not_null(i1 %c, i1 %d, ptr nonnull %p, i64 %i) {
  %slot = alloca [4 x i8]
  %item = getelementptr inbounds i8, ptr %slot, i64 %i
  %some = select i1 %c, ptr %item, ptr @table
  %any = select i1 %d, ptr %some, ptr %p
  %r = icmp eq ptr %any, null
  ret i1 %r
}

; CHECK-LABEL: @switch_on_range(
; CHECK: switch i8 %bit, label %default.unreachable [
; CHECK-NEXT: i8 0, label %zero
; CHECK-NEXT: i8 1, label %one
; CHECK-NEXT: ]
define i8 @switch_on_range(i8 %x) {
  %bit = and i8 %x, 1
  switch i8 %bit, label %other [ i8 0, label %zero  i8 1, label %one  i8 2, label %other ]
zero:
  ret i8 5
one:
  ret i8 6
other:
  ret i8 7
}

; CHECK-LABEL: @guarded_use(
; CHECK: call void @use(i32 3)
; CHECK: call void @use(i32 %x)
define void @guarded_use(i32 %x) {
  %is = icmp eq i32 %x, 3
  br i1 %is, label %yes, label %no
yes:
  call void @use(i32 %x)
  br label %no
no:
  call void @use(i32 %x)
  ret void
}

; A dead block whose address is taken stays, but empty.
; CHECK-LABEL: @computed_jump(
; CHECK: br label %taken
; CHECK: dead:
; CHECK-NEXT: unreachable
define ptr @computed_jump() {
  %to = select i1 true, ptr blockaddress(@computed_jump, %taken), ptr blockaddress(@computed_jump, %dead)
  indirectbr ptr %to, [label %taken, label %dead]
taken:
  ret ptr blockaddress(@computed_jump, %dead)
dead:
  call void @use(i32 0)
  ret ptr null
}

; Traps.

; CHECK-LABEL: @not_every_value(
; CHECK-COUNT-4: call void @use(i32 0)
define void @not_every_value() {
  %extended = sext i8 undef to i32
  call void @use(i32 %extended)
  %left = shl i32 undef, 1
  call void @use(i32 %left)
  %right = ashr i32 undef, 1
  call void @use(i32 %right)
  %even = mul i32 undef, 2
  call void @use(i32 %even)
  ret void
}

; CHECK-LABEL: @select_of_undef_and_maybe_poison(
; CHECK-NEXT: select i1 %c, i32 undef, i32 %x
define i32 @select_of_undef_and_maybe_poison(i1 %c, i32 %x) {
  %r = select i1 %c, i32 undef, i32 %x
  ret i32 %r
}

; CHECK-LABEL: @object_at_zero(
; CHECK: ret i1 %r
define i1 @object_at_zero() null_pointer_is_valid {
  %slot = alloca i8
  %r = icmp eq ptr %slot, null
  ret i1 %r
}

; CHECK-LABEL: @volatile(
; CHECK-NEXT: %r = load volatile
; CHECK-NEXT: ret i32 %r
define i32 @volatile() {
  %r = load volatile i32, ptr @table
  ret i32 %r
}

; CHECK-LABEL: @denormal(
; CHECK-NEXT: fcmp oeq
define i1 @denormal() "denormal-fp-math"="dynamic,dynamic" {
  %r = fcmp oeq float 0x3780000000000000, 0.0
  ret i1 %r
}

; CHECK-LABEL: @denormal_in_ieee_mode(
; CHECK-NEXT: ret i1 false
define i1 @denormal_in_ieee_mode() "denormal-fp-math"="ieee,ieee" {
  %r = fcmp oeq float 0x3780000000000000, 0.0
  ret i1 %r
}

; CHECK-LABEL: @range_with_undef(
; CHECK: sext i16 %even to i32
define i32 @range_with_undef(i1 %c, i1 %d) {
  %some = select i1 %c, i16 undef, i16 40
  %p = select i1 %d, i16 %some, i16 90
  %even = and i16 %p, -2
  %r = sext i16 %even to i32
  ret i32 %r
}
