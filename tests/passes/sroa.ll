; RUN: passfuzz opt -passes=pf-sroa -stats -S %s 2>%t.stats | FileCheck %s --implicit-check-not=alloca
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; RUN: passfuzz opt -passes=pf-sroa,instsimplify -S %s | FileCheck %s --check-prefix=FOLDED
; RUN: passfuzz check -passes=pf-sroa %s | grep '^agrees'

; STATS-DAG: pf-sroa{{.*}}allocas removed
; STATS-DAG: pf-sroa{{.*}}allocas split
; STATS-DAG: pf-sroa{{.*}}pieces lifted
; STATS-DAG: 1 pf-sroa{{.*}}through selects
; STATS-DAG: 1 pf-sroa{{.*}}through phis

target datalayout = "e-i64:64-n8:16:32:64"

; CHECK-LABEL: @counter(
; CHECK:      loop:
; CHECK-NEXT:   [[I:%.*]] = phi i8 {{.*}}[ %next, %loop ]
; CHECK-NEXT:   %next = add i8 [[I]], 1
; CHECK:        ret i8 %next
define i8 @counter(i8 %n) {
entry:
  %i = alloca i8
  store i8 0, ptr %i
  br label %loop
loop:
  %old = load i8, ptr %i
  %next = add i8 %old, 1
  store i8 %next, ptr %i
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  %last = load i8, ptr %i
  ret i8 %last
}

; CHECK-LABEL: @members(
; CHECK-NEXT:   %r = sub i32 %x, %y
define i32 @members(i32 %x, i32 %y) {
  %pair = alloca { i32, i32 }
  %second = getelementptr { i32, i32 }, ptr %pair, i32 0, i32 1
  store i32 %x, ptr %pair
  store i32 %y, ptr %second
  %a = load i32, ptr %pair
  %b = load i32, ptr %second
  %r = sub i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: @aggregate(
; CHECK-NEXT:   [[M:%.*]] = extractvalue { i8, i32 } %whole, 1
; CHECK-NEXT:   ret i32 [[M]]
define i32 @aggregate({ i8, i32 } %whole) {
  %pair = alloca { i8, i32 }
  store { i8, i32 } %whole, ptr %pair
  %second = getelementptr i8, ptr %pair, i64 4
  %r = load i32, ptr %second
  ret i32 %r
}

; CHECK-LABEL: @reinterpreted(
; CHECK-NEXT:   bitcast float %x to i32
define i32 @reinterpreted(float %x) {
  %slot = alloca float
  store float %x, ptr %slot
  %r = load i32, ptr %slot
  ret i32 %r
}

; CHECK-LABEL: @overlapping(
; CHECK-NOT:    load
; FOLDED-LABEL: @overlapping(
; FOLDED-NEXT:   ret i32 287484740
define i32 @overlapping() {
  %word = alloca i32
  store i32 u0x11223344, ptr %word
  %byte = getelementptr i8, ptr %word, i64 1
  store i8 u0xAB, ptr %byte
  %r = load i32, ptr %word
  ret i32 %r
}

; One half's poison must not reach the other half.
; CHECK-LABEL: @half_poison(
; CHECK:        ret i16 %x
define i16 @half_poison(i16 %x) {
  %word = alloca i32
  store i32 poison, ptr %word
  store i16 %x, ptr %word
  %r = load i16, ptr %word
  ret i16 %r
}

; CHECK-LABEL: @filled(
; CHECK-NEXT:   ret i16 257
define i16 @filled() {
  %array = alloca [100 x i16]
  call void @llvm.memset.p0.i64(ptr %array, i8 1, i64 200, i1 false)
  %item = getelementptr i16, ptr %array, i64 7
  %r = load i16, ptr %item
  ret i16 %r
}

; CHECK-LABEL: @copied_in(
; CHECK-NEXT:   [[AT:%.*]] = getelementptr inbounds i8, ptr %from, i64 4
; CHECK-NEXT:   [[V:%.*]] = load i32, ptr [[AT]], align 4
; CHECK-NEXT:   ret i32 [[V]]
define i32 @copied_in(ptr %from) {
  %pair = alloca [2 x i32], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr %pair, ptr align 8 %from, i64 8, i1 false)
  %second = getelementptr i8, ptr %pair, i64 4
  %r = load i32, ptr %second
  ret i32 %r
}

; CHECK-LABEL: @copied_along(
; CHECK-NEXT:   ret i32 %x
define i32 @copied_along(i32 %x) {
  %c = alloca [1 x i32]
  %a = alloca [1 x i32]
  %b = alloca [1 x i32]
  store i32 %x, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 4, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %c, ptr %b, i64 4, i1 false)
  %r = load i32, ptr %c
  ret i32 %r
}

; Promoting the pointer frees what it points to.
; CHECK-LABEL: @indirect(
; CHECK-NEXT:   ret i32 %x
define i32 @indirect(i32 %x) {
  %value = alloca i32
  %pointer = alloca ptr
  store ptr %value, ptr %pointer
  %p = load ptr, ptr %pointer
  store i32 %x, ptr %p
  %r = load i32, ptr %value
  ret i32 %r
}

; CHECK-LABEL: @through_select(
; CHECK-NEXT:   %r = select i1 %c, i32 %x, i32 %y
define i32 @through_select(i1 %c, i32 %x, i32 %y) {
  %a = alloca i32
  %b = alloca i32
  store i32 %x, ptr %a
  store i32 %y, ptr %b
  %p = select i1 %c, ptr %a, ptr %b
  %r = load i32, ptr %p
  ret i32 %r
}

; CHECK-LABEL: @through_phi(
; CHECK:      other:
; CHECK-NEXT:   [[V:%.*]] = load i32, ptr %q
; CHECK:        %r = phi i32 [ %x, %entry ], [ [[V]], %other ]
define i32 @through_phi(i1 %c, i32 %x, ptr %q) {
entry:
  %a = alloca i32
  store i32 %x, ptr %a
  br i1 %c, label %join, label %other
other:
  br label %join
join:
  %p = phi ptr [ %a, %entry ], [ %q, %other ]
  %r = load i32, ptr %p
  ret i32 %r
}

; CHECK-LABEL: @uninitialised(
; CHECK:        phi i32
; CHECK-DAG:    [ undef, %entry ]
; CHECK-DAG:    [ poison, %set ]
define i32 @uninitialised(i1 %c) {
entry:
  %slot = alloca i32
  br i1 %c, label %set, label %get
set:
  store i32 poison, ptr %slot
  br label %get
get:
  %r = load i32, ptr %slot
  ret i32 %r
}

; CHECK-LABEL: @new_lifetime(
; CHECK-NEXT:   ret i32 undef
define i32 @new_lifetime() {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i32 poison, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %slot)
  call void @llvm.lifetime.start.p0(ptr %slot)
  %r = load i32, ptr %slot
  ret i32 %r
}

; The volatile member stays in memory, and its neighbour does not.
; CHECK-LABEL: @volatile_member(
; CHECK-NEXT:   %pair = alloca
; CHECK-NEXT:   store volatile i32 1, ptr %pair
; CHECK-NEXT:   ret i32 %x
define i32 @volatile_member(i32 %x) {
  %pair = alloca [2 x i32]
  %second = getelementptr i8, ptr %pair, i64 4
  store i32 %x, ptr %second
  store volatile i32 1, ptr %pair
  %r = load i32, ptr %second
  ret i32 %r
}
