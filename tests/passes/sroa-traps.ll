; pf-sroa must leave all of this alone.
; RUN: passfuzz check -passes=pf-sroa %s | grep '^unchanged'

@weak = extern_weak global i32
declare void @use(ptr)

define i32 @passed() {
  %slot = alloca [2 x i32]
  store i32 1, ptr %slot
  call void @use(ptr %slot)
  %r = load i32, ptr %slot
  ret i32 %r
}

define i32 @stored(ptr %out) {
  %slot = alloca i32
  store ptr %slot, ptr %out
  %r = load i32, ptr %slot
  ret i32 %r
}

define i64 @turned_into_an_integer() {
  %slot = alloca i32
  store i32 1, ptr %slot
  %r = ptrtoint ptr %slot to i64
  ret i64 %r
}

define i32 @indexed(i64 %i) {
  %array = alloca [2 x i32]
  store i32 1, ptr %array
  %item = getelementptr i32, ptr %array, i64 %i
  %r = load i32, ptr %item
  ret i32 %r
}

define i32 @volatile() {
  %slot = alloca i32
  store i32 1, ptr %slot
  %r = load volatile i32, ptr %slot
  ret i32 %r
}

define i32 @atomic() {
  %slot = alloca i32
  store atomic i32 1, ptr %slot seq_cst, align 4
  %r = load i32, ptr %slot
  ret i32 %r
}

define i32 @overlaps_volatile(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  store volatile i8 0, ptr %slot
  %r = load i32, ptr %slot
  ret i32 %r
}

; An i16 in between would spread one byte's poison to the other.
define void @copied_in_and_out(ptr %from, ptr %to) {
  %slot = alloca i16
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 2, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 2, i1 false)
  ret void
}

define void @laundered(ptr %from) {
  %pair = alloca { i32, i32 }
  %fresh = call ptr @llvm.launder.invariant.group.p0(ptr %pair)
  call void @llvm.memcpy.p0.p0.i64(ptr %fresh, ptr %from, i64 8, i1 false)
  ret void
}

define i32 @select_of_unknown(i1 %c, ptr %q) {
  %slot = alloca i32
  store i32 1, ptr %slot
  %p = select i1 %c, ptr %slot, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @select_of_weak(i1 %c) {
  %slot = alloca i32
  store i32 1, ptr %slot
  %p = select i1 %c, ptr %slot, ptr @weak
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @written_after_phi(i1 %c, ptr %q) {
entry:
  %slot = alloca i32
  br i1 %c, label %join, label %other
other:
  br label %join
join:
  %p = phi ptr [ %slot, %entry ], [ %q, %other ]
  store i32 1, ptr %slot
  %r = load i32, ptr %p
  ret i32 %r
}

; These bits are no x86_fp80, and a constant of that type would change them.
define x86_fp80 @odd_bits() {
  %slot = alloca x86_fp80
  call void @llvm.memset.p0.i64(ptr %slot, i8 1, i64 10, i1 false)
  %r = load x86_fp80, ptr %slot
  ret x86_fp80 %r
}
