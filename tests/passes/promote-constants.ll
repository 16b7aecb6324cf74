; RUN: passfuzz opt -passes=pf-promote-constants -stats -S %s 2>%t.stats | FileCheck %s --implicit-check-not='load '
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; RUN: passfuzz check -passes=pf-promote-constants %s | grep '^agrees'

; STATS-DAG: 2 pf-promote-constants{{.*}}globals created
; STATS-DAG: 4 pf-promote-constants{{.*}}loads inserted

; CHECK: [[VECTOR:@.*]] = internal unnamed_addr constant <2 x i64> <i64 1, i64 2>
; CHECK: [[PAIR:@.*]] = internal unnamed_addr constant { i64, double } { i64 3, double 4.000000e+00 }

declare void @may_throw()
declare i32 @personality(...)

; CHECK-LABEL: @dominated_point(
; CHECK:      first:
; CHECK-NEXT:   [[K:%.*]] = load <2 x i64>, ptr [[VECTOR]]
; CHECK-NEXT:   add <2 x i64> %x, [[K]]
; CHECK:        mul <2 x i64> %a, [[K]]
define <2 x i64> @dominated_point(i1 %c, <2 x i64> %x) {
entry:
  br i1 %c, label %first, label %none
first:
  %a = add <2 x i64> %x, <i64 1, i64 2>
  br label %second
second:
  %b = mul <2 x i64> %a, <i64 1, i64 2>
  ret <2 x i64> %b
none:
  ret <2 x i64> zeroinitializer
}

; CHECK-LABEL: @common_dominator(
; CHECK:      fork:
; CHECK-NEXT:   [[K:%.*]] = load <2 x i64>, ptr [[VECTOR]]
; CHECK:        add <2 x i64> %x, [[K]]
; CHECK:        ret <2 x i64> [[K]]
define <2 x i64> @common_dominator(i1 %c, <2 x i64> %x) {
entry:
  br label %fork
fork:
  br i1 %c, label %left, label %right
left:
  %a = add <2 x i64> %x, <i64 1, i64 2>
  ret <2 x i64> %a
right:
  ret <2 x i64> <i64 1, i64 2>
}

; CHECK-LABEL: @phi_operand(
; CHECK:      side:
; CHECK-NEXT:   [[K:%.*]] = load <2 x i64>, ptr [[VECTOR]]
; CHECK:        phi <2 x i64> [ %x, %entry ], [ [[K]], %side ]
define <2 x i64> @phi_operand(i1 %c, <2 x i64> %x) {
entry:
  br i1 %c, label %join, label %side
side:
  br label %join
join:
  %r = phi <2 x i64> [ %x, %entry ], [ <i64 1, i64 2>, %side ]
  ret <2 x i64> %r
}

; CHECK-LABEL: @aggregate(
; CHECK-NEXT:   load { i64, double }, ptr [[PAIR]]
define { i64, double } @aggregate() memory(none) {
  ret { i64, double } { i64 3, double 4.0 }
}

; Nothing below is loaded.
; CHECK-LABEL: @small(
define <2 x i8> @small() {
  ret <2 x i8> <i8 1, i8 2>
}

define <4 x ptr> @member_index(<4 x ptr> %p) {
  %r = getelementptr { i8, i8 }, <4 x ptr> %p, i32 0, <4 x i32> splat (i32 1)
  ret <4 x ptr> %r
}

define <4 x i32> @mask(<4 x i32> %x) {
  %r = shufflevector <4 x i32> %x, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  ret <4 x i32> %r
}

define void @assembly() {
  call void asm sideeffect "", "X"(<2 x i64> <i64 1, i64 2>)
  ret void
}

; In memory these two lanes would share a byte, and so their poison.
define <2 x i68> @packed_lanes() {
  ret <2 x i68> <i68 poison, i68 1>
}

define <vscale x 4 x i32> @scalable() {
  ret <vscale x 4 x i32> splat (i32 1)
}
