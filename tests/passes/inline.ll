; RUN: passfuzz opt -passes=pf-inline -S -stats %s 2>%t.stats | FileCheck %s --implicit-check-not='define internal'
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; STATS: pf-inline {{.*}} calls inlined
; STATS: pf-inline {{.*}} functions deleted

declare void @use(ptr)
declare void @quiet() nounwind
declare ptr @get()
declare i32 @personality(...)
@type = external global i8

; CHECK-LABEL: define i32 @bottom_up(
; CHECK-NEXT: mul i32 %x, %x
; CHECK-NEXT: %[[R:.*]] = add
; CHECK-NEXT: ret i32 %[[R]]
define i32 @bottom_up(i32 %x) {
  %r = call i32 @middle(i32 %x)
  ret i32 %r
}
define internal i32 @middle(i32 %x) {
  %square = call i32 @leaf(i32 %x)
  %r = add i32 %square, 1
  ret i32 %r
}
define internal i32 @leaf(i32 %x) {
  %r = mul i32 %x, %x
  ret i32 %r
}

; CHECK-LABEL: define i8 @several_returns(
; CHECK: %r = phi i8 [ 1, %yes ], [ 2, %no ]
define i8 @several_returns(i1 %c) {
  %r = call i8 @choose(i1 %c)
  ret i8 %r
}
define internal i8 @choose(i1 %c) {
  br i1 %c, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 2
}

; CHECK-LABEL: define void @allocas(
; CHECK-NEXT: entry:
; CHECK-NEXT: %plain = alloca i32
; CHECK-NEXT: %marked = alloca i8
; CHECK: loop:
; CHECK-NEXT: @llvm.lifetime.start.p0(ptr %plain)
; CHECK-NEXT: %[[TOP:.*]] = call ptr @llvm.stacksave
; CHECK-NEXT: %dynamic = alloca i8, i32 %n
; CHECK-NEXT: @llvm.lifetime.start.p0(ptr %marked)
; CHECK-NEXT: @use(ptr %plain)
; CHECK-NEXT: @llvm.lifetime.end.p0(ptr %marked)
; CHECK-NEXT: @llvm.lifetime.end.p0(ptr %plain)
; CHECK-NEXT: @llvm.stackrestore.p0(ptr %[[TOP]])
; CHECK-NEXT: br label %loop
define void @allocas(i32 %n) {
entry:
  br label %loop
loop:
  call void @has_allocas(i32 %n)
  br label %loop
}
define internal void @has_allocas(i32 %n) {
  %plain = alloca i32
  %marked = alloca i8
  %dynamic = alloca i8, i32 %n
  call void @llvm.lifetime.start.p0(ptr %marked)
  call void @use(ptr %plain)
  call void @llvm.lifetime.end.p0(ptr %marked)
  ret void
}

; CHECK-LABEL: define void @byval(
; CHECK-NEXT: %copy = alloca i32, align 16
; CHECK: @llvm.memcpy{{.*}}(ptr align 16 %copy, ptr align 1 %p, i64 4,
; CHECK-NEXT: store i32 0, ptr %copy
define void @byval(ptr %p) {
  call void @clears(ptr byval(i32) align 16 %p)
  ret void
}
define internal void @clears(ptr byval(i32) align 16 %copy) {
  store i32 0, ptr %copy
  ret void
}

; CHECK-LABEL: define i8 @invokes(
; CHECK: call void @quiet()
; CHECK-NEXT: invoke void @use(ptr null)
; CHECK-NEXT: unwind label %outer
; CHECK: inner:
; CHECK-NEXT: landingpad
; CHECK-NEXT: cleanup
; CHECK-NEXT: catch ptr @type
; CHECK-NEXT: br label %caught
; CHECK: caught:
; CHECK: phi i8 [ %{{.*}}, %outer ], [ 7, %inner ]
define i8 @invokes() personality ptr @personality {
entry:
  invoke void @cleans_up() to label %done unwind label %outer
done:
  ret i8 0
outer:
  %code = phi i8 [ 7, %entry ]
  %exception = landingpad { ptr, i32 } catch ptr @type
  ret i8 %code
}
define internal void @cleans_up() personality ptr @personality {
  call void @quiet()
  call void @use(ptr null)
  invoke void @use(ptr @type) to label %done unwind label %inner
done:
  ret void
inner:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
}

; The invoke is in its own landing pad, and passes a value of that pad round.
; CHECK-LABEL: define void @retries(
; CHECK-NOT: @rethrows
define void @retries() personality ptr @personality {
entry:
  invoke void @use(ptr null) to label %done unwind label %again
again:
  %first = phi ptr [ null, %entry ], [ %second, %again ]
  %second = phi ptr [ @type, %entry ], [ %first, %again ]
  %exception = landingpad { ptr, i32 } cleanup
  invoke void @rethrows(ptr %first) to label %done unwind label %again
done:
  ret void
}
define internal void @rethrows(ptr %p) personality ptr @personality {
  call void @use(ptr %p)
  invoke void @use(ptr %p) to label %done unwind label %inner
done:
  ret void
inner:
  %exception = landingpad { ptr, i32 } cleanup
  call void @use(ptr %p)
  resume { ptr, i32 } %exception
}

; CHECK-LABEL: define void @through_a_parameter(
; CHECK-NEXT: call void @quiet()
; CHECK-NEXT: ret void
define void @through_a_parameter() {
  call void @apply(ptr @applied)
  ret void
}
define internal void @apply(ptr %f) {
  call void %f()
  ret void
}
define internal void @applied() {
  call void @quiet()
  ret void
}

; CHECK-LABEL: define void @tail_markers(
; CHECK-NEXT: {{^}}  call void @use(ptr %p)
; CHECK-NEXT: tail call void @use(ptr null)
define void @tail_markers(ptr %p) {
  call void @forwards(ptr %p)
  tail call void @forwards(ptr null)
  ret void
}
define internal void @forwards(ptr %p) {
  tail call void @use(ptr %p)
  ret void
}

; CHECK-LABEL: define ptr @return_attributes(
; CHECK: %stored = call ptr @get()
; CHECK: %returned = call nonnull ptr @get()
define ptr @return_attributes(i1 %c, ptr %out) {
  %r = call nonnull ptr @gets(i1 %c, ptr %out)
  ret ptr %r
}
define internal ptr @gets(i1 %c, ptr %out) {
  br i1 %c, label %twice, label %once
twice:
  %stored = call ptr @get()
  store ptr %stored, ptr %out
  ret ptr %stored
once:
  %returned = call ptr @get()
  ret ptr %returned
}

; CHECK-LABEL: define void @may_loop() {
define void @may_loop() mustprogress {
  call void @spins()
  ret void
}
define internal void @spins() {
  br label %again
again:
  br label %again
}

; One of two functions that call each other takes in the other, and that is all.
; CHECK-LABEL: define void @ping(
; CHECK-NEXT: call void @quiet()
; CHECK-NEXT: call void @ping()
; CHECK-NEXT: ret void
define void @ping() {
  call void @pong()
  ret void
}
define void @pong() {
  call void @quiet()
  call void @ping()
  ret void
}
