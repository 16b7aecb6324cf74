; Each pair differs in one thing, or can have no thunk. faults/mergefunc.test has the traps that a run can show.
; RUN: passfuzz check -passes=pf-mergefunc %s | grep '^unchanged'

target datalayout = "p:64:64"
declare void @use(i8)

define void @ordering_1(ptr %p) { store atomic i8 1, ptr %p release, align 1  call void @use(i8 1)  ret void }
define void @ordering_2(ptr %p) { store atomic i8 1, ptr %p seq_cst, align 1  call void @use(i8 1)  ret void }

define void @failure_1(ptr %p) { cmpxchg ptr %p, i8 0, i8 1 seq_cst acquire  call void @use(i8 2)  ret void }
define void @failure_2(ptr %p) { cmpxchg ptr %p, i8 0, i8 1 seq_cst seq_cst  call void @use(i8 2)  ret void }

define void @scope_1() { fence syncscope("singlethread") seq_cst  call void @use(i8 3)  ret void }
define void @scope_2() { fence seq_cst  call void @use(i8 3)  ret void }

define void @section_1() section "hot" { call void @use(i8 4)  call void @use(i8 4)  ret void }
define void @section_2() section "cold" { call void @use(i8 4)  call void @use(i8 4)  ret void }

define void @gc_1() gc "shadow-stack" { call void @use(i8 5)  call void @use(i8 5)  ret void }
define void @gc_2() { call void @use(i8 5)  call void @use(i8 5)  ret void }

define void @convention_1() { call void @use(i8 6)  call void @use(i8 6)  ret void }
define fastcc void @convention_2() { call void @use(i8 6)  call void @use(i8 6)  ret void }

define void @assembly_1() { call void asm sideeffect "nop", ""()  call void @use(i8 7)  ret void }
define void @assembly_2() { call void asm sideeffect "ud2", ""()  call void @use(i8 7)  ret void }

define void @bundle_1() { call void @use(i8 8) [ "a"(i8 1) ]  call void @use(i8 8)  ret void }
define void @bundle_2() { call void @use(i8 8) [ "b"(i8 1) ]  call void @use(i8 8)  ret void }

define void @varargs_1(...) { call void @use(i8 9)  call void @use(i8 9)  ret void }
define void @varargs_2(...) { call void @use(i8 9)  call void @use(i8 9)  ret void }

define void @byval_1(ptr byval(i8) %p) { store i8 1, ptr %p  call void @use(i8 10)  ret void }
define void @byval_2(ptr byval(i8) %p) { store i8 1, ptr %p  call void @use(i8 10)  ret void }

define ptx_kernel void @kernel_1() { call void @use(i8 11)  call void @use(i8 11)  ret void }
define ptx_kernel void @kernel_2() { call void @use(i8 11)  call void @use(i8 11)  ret void }

; An integer has no provenance.
define void @pointer(ptr %from, ptr %to) { %v = load ptr, ptr %from, align 8  store ptr %v, ptr %to, align 8  ret void }
define void @integer(ptr %from, ptr %to) { %v = load i64, ptr %from, align 8  store i64 %v, ptr %to, align 8  ret void }

; Both add 3, but the first passes through an address that must be in bounds too.
define i8 @steps_1(ptr %p) { %q = getelementptr inbounds [4 x i8], ptr %p, i64 1, i64 -1  %r = load i8, ptr %q  ret i8 %r }
define i8 @steps_2(ptr %p) { %q = getelementptr inbounds i8, ptr %p, i64 3  %r = load i8, ptr %q  ret i8 %r }

define void @loop_1() { br label %again  again: br label %again, !llvm.loop !0 }
define void @loop_2() { br label %again  again: br label %again }

; A thunk would be no smaller.
define i8 @tiny_1(i8 %x) { %r = add i8 %x, 12  ret i8 %r }
define i8 @tiny_2(i8 %x) { %r = add i8 %x, 12  ret i8 %r }

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
