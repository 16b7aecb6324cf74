; RUN: passfuzz opt -passes=pf-specialize -S -stats %s 2>%t.stats | FileCheck %s --implicit-check-not=define
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; STATS: 8 pf-specialize {{.*}} copies made

@data = global i8 0
declare void @use(i8)
declare i32 @personality(...)

define internal i8 @branches(i1 zeroext %c, i8 signext %x) {
  br i1 %c, label %yes, label %no
yes:
  ret i8 %x
no:
  ret i8 0
}

define internal void @applies(ptr %f) {
  call void %f(i8 1)
  ret void
}

; CHECK: define i8 @switches(
define i8 @switches(i32 %x) {
  %narrow = trunc i32 %x to i8
  switch i8 %narrow, label %other [ i8 1, label %one ]
one:
  ret i8 10
other:
  ret i8 20
}

; CHECK: define i1 @compares(
define i1 @compares(i8 %limit, i8 %x) {
  %r = icmp ult i8 %limit, 3
  ret i1 %r
}

; Each copy would ask for another.
; CHECK: define internal void @counts(
define internal void @counts(i8 %n) {
  %done = icmp eq i8 %n, 100
  br i1 %done, label %end, label %more
more:
  %next = add i8 %n, 1
  call void @counts(i8 %next)
  br label %end
end:
  ret void
}

; CHECK: define internal void @passes_on(
define internal void @passes_on(ptr %f) {
  call void %f(i8 2)
  call void @passes_on(ptr %f)
  ret void
}

; CHECK: define i8 @only_computes(
define i8 @only_computes(i8 %x) {
  %r = mul i8 %x, %x
  ret i8 %r
}

; CHECK: define weak i1 @weak(
define weak i1 @weak(i8 %x) {
  %r = icmp eq i8 %x, 0
  ret i1 %r
}

; CHECK: define i1 @gets_a_copy(
define i1 @gets_a_copy(ptr byval(i8) %p) {
  %r = icmp eq ptr %p, @data
  ret i1 %r
}

; CHECK: define void @caller(
; CHECK-COUNT-2: call i8 @branches.specialized(i8 signext
; CHECK-NEXT: call i8 @switches.specialized()
; CHECK-NEXT: call i8 @switches(i32 %unknown)
; The three constants that are passed most get a copy.
; CHECK-COUNT-2: call i1 @compares.specialized.{{[0-9]+}}(i8 %x)
; CHECK-NEXT: call i1 @compares(i8 3, i8 %x)
; CHECK-COUNT-2: call i1 @compares.specialized(i8 %x)
; CHECK-NEXT: call void @counts.specialized()
; CHECK-NEXT: call void @passes_on.specialized()
; CHECK-NEXT: call i8 @only_computes(i8 1)
; CHECK-NEXT: call i1 @weak(i8 1)
; CHECK-NEXT: call i1 @gets_a_copy(ptr byval(i8) @data)
; CHECK-NEXT: invoke void @applies.specialized()
define void @caller(i8 %x, i32 %unknown) personality ptr @personality {
  call i8 @branches(i1 zeroext true, i8 signext %x)
  call i8 @branches(i1 zeroext true, i8 signext 4)
  call i8 @switches(i32 257)
  call i8 @switches(i32 %unknown)
  call i1 @compares(i8 1, i8 %x)
  call i1 @compares(i8 2, i8 %x)
  call i1 @compares(i8 3, i8 %x)
  call i1 @compares(i8 4, i8 %x)
  call i1 @compares(i8 4, i8 %x)
  call void @counts(i8 0)
  call void @passes_on(ptr @use)
  call i8 @only_computes(i8 1)
  call i1 @weak(i8 1)
  call i1 @gets_a_copy(ptr byval(i8) @data)
  invoke void @applies(ptr @use) to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } cleanup
  ret void
done:
  ret void
}

; CHECK: define internal i8 @branches.specialized(i8 signext %x)
; CHECK-NOT: no:
; CHECK: define internal void @applies.specialized()
; CHECK-NEXT: call void @use(i8 1)
; CHECK: define internal i8 @switches.specialized()
; CHECK-NEXT: br label %one
; CHECK-COUNT-3: define internal i1 @compares.specialized
; CHECK: define internal void @counts.specialized()
; CHECK: call void @counts(i8 1)
; CHECK: define internal void @passes_on.specialized()
; CHECK: call void @passes_on.specialized()
