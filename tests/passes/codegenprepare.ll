; RUN: passfuzz opt -passes=pf-codegenprepare -stats -S %s 2>%t.stats | FileCheck %s
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; RUN: passfuzz check --strict -passes=pf-codegenprepare %s
; RUN: passfuzz opt -passes=pf-codegenprepare -mtriple=riscv64 -S %s | FileCheck %s --check-prefix=RISCV

; STATS-DAG: 3 pf-codegenprepare{{.*}}compares sunk
; STATS-DAG: 1 pf-codegenprepare{{.*}}casts sunk
; STATS-DAG: 1 pf-codegenprepare{{.*}}recovered from their extension
; STATS-DAG: 4 pf-codegenprepare{{.*}}addresses sunk

target datalayout = "e-i64:64-n8:16:32:64"
target triple = "x86_64-pc-linux-gnu"

declare void @may_throw()
declare i32 @personality(...)

; CHECK-LABEL: @compare(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1 %c
; CHECK:      twice:
; CHECK-NEXT:   [[A:%.*]] = icmp slt i32 %x, 5
; CHECK-NEXT:   select i1 [[A]]
; CHECK-NEXT:   select i1 [[A]]
; CHECK:      once:
; CHECK-NEXT:   [[B:%.*]] = icmp slt i32 %x, 5
; CHECK-NEXT:   zext i1 [[B]]
define i32 @compare(i1 %c, i32 %x) {
entry:
  %small = icmp slt i32 %x, 5
  br i1 %c, label %twice, label %once
twice:
  %a = select i1 %small, i32 1, i32 %x
  %b = select i1 %small, i32 %a, i32 2
  ret i32 %b
once:
  %r = zext i1 %small to i32
  ret i32 %r
}

; CHECK-LABEL: @for_a_phi(
; CHECK:      side:
; CHECK-NEXT:   [[A:%.*]] = icmp
; CHECK:        phi i1 [ false, %entry ], [ [[A]], %side ]
define i1 @for_a_phi(i1 %c, i32 %x) {
entry:
  %small = icmp slt i32 %x, 5
  br i1 %c, label %join, label %side
side:
  br label %join
join:
  %r = phi i1 [ false, %entry ], [ %small, %side ]
  ret i1 %r
}

; CHECK-LABEL: @after_the_pad(
; CHECK:        landingpad
; CHECK-NEXT:   cleanup
; CHECK-NEXT:   icmp
define i1 @after_the_pad(i32 %x) personality ptr @personality {
entry:
  %small = icmp slt i32 %x, 5
  invoke void @may_throw() to label %fine unwind label %pad
fine:
  ret i1 false
pad:
  %caught = landingpad { ptr, i32 } cleanup
  ret i1 %small
}

; CHECK-LABEL: @casts(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %costly = bitcast double %d to i64
; CHECK:      next:
; CHECK-NEXT:   ptrtoint ptr %p to i64
define i64 @casts(ptr %p, double %d) {
entry:
  %free = ptrtoint ptr %p to i64
  %costly = bitcast double %d to i64
  br label %next
next:
  %r = xor i64 %free, %costly
  ret i64 %r
}

; The extension loses its `nneg`: a negative %narrow must still arrive.
; CHECK-LABEL: @extension(
; CHECK:        %wide = zext i32 %narrow to i64
; CHECK:      low:
; CHECK-NEXT:   [[T:%.*]] = trunc i64 %wide to i32
; CHECK-NEXT:   store i32 [[T]]
define i64 @extension(i1 %c, i32 %x, ptr %p) {
entry:
  %narrow = add i32 %x, 1
  %wide = zext nneg i32 %narrow to i64
  br i1 %c, label %low, label %high
low:
  store i32 %narrow, ptr %p
  ret i64 0
high:
  ret i64 %wide
}

; RISC-V has no scaled index.
; CHECK-LABEL: @address(
; CHECK:      next:
; CHECK-NEXT:   [[ITEM:%.*]] = getelementptr inbounds i64, ptr %p, i64 %i
; CHECK-NEXT:   [[FIELD:%.*]] = getelementptr i8, ptr [[ITEM]], i64 4
; CHECK-NEXT:   load i32, ptr [[FIELD]]
; RISCV-LABEL: @address(
; RISCV-NEXT: entry:
; RISCV-NEXT:   %item = getelementptr
; RISCV:      next:
; RISCV-NEXT:   getelementptr i8, ptr %item, i64 4
define i32 @address(ptr %p, i64 %i) {
entry:
  %item = getelementptr inbounds i64, ptr %p, i64 %i
  %field = getelementptr i8, ptr %item, i64 4
  br label %next
next:
  %r = load i32, ptr %field
  ret i32 %r
}

; CHECK-LABEL: @addresses_that_stay(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %stored = getelementptr
; CHECK-NEXT:   %scaled = getelementptr
; CHECK-NEXT:   %far = getelementptr
; CHECK-NEXT:   br
; CHECK:      next:
; CHECK-NEXT:   [[TO:%.*]] = getelementptr i8, ptr %p, i64 8
; CHECK-NEXT:   store ptr %stored, ptr [[TO]]
define void @addresses_that_stay(ptr %p, i64 %i, i1 %c) {
entry:
  %stored_to = getelementptr i8, ptr %p, i64 8
  %stored = getelementptr i8, ptr %p, i64 1
  %scaled = getelementptr [3 x i8], ptr %p, i64 %i
  %far = getelementptr i8, ptr %p, i64 u0x100000000
  br label %next
next:
  store ptr %stored, ptr %stored_to
  store i8 0, ptr %stored
  store i8 0, ptr %scaled
  br i1 %c, label %last, label %done
last:
  store i8 0, ptr %far
  br label %done
done:
  ret void
}

; CHECK-LABEL: @assembly(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %in_register = getelementptr
; CHECK:      next:
; CHECK-NEXT:   [[M:%.*]] = getelementptr i8, ptr %p, i64 4
; CHECK-NEXT:   asm "", "=r,*m,r"(ptr elementtype(i32) [[M]], ptr %in_register)
define i32 @assembly(ptr %p) {
entry:
  %in_memory = getelementptr i8, ptr %p, i64 4
  %in_register = getelementptr i8, ptr %p, i64 8
  br label %next
next:
  %r = call i32 asm "", "=r,*m,r"(ptr elementtype(i32) %in_memory, ptr %in_register)
  ret i32 %r
}
