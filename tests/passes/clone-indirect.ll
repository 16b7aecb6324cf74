; RUN: passfuzz opt -passes=pf-clone-indirect -S -stats %s 2>%t.stats | FileCheck %s --implicit-check-not=define
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; STATS: 1 pf-clone-indirect {{.*}} functions cloned

@table = global [3 x ptr] [ptr @weak, ptr @jumps, ptr @declared]
declare void @declared()

; CHECK: define hidden void @taken(
; CHECK-NEXT: call void @taken.direct(ptr %f)
define hidden void @taken(ptr %f) {
  call void @taken(ptr %f)
  ret void
}

; CHECK: define void @only_called(
define void @only_called() {
  ret void
}

; CHECK: define weak void @weak(
define weak void @weak() {
  ret void
}

; CHECK: define void @jumps(
define void @jumps() {
  indirectbr ptr blockaddress(@jumps, %here), [label %here]
here:
  ret void
}

; CHECK: define void @caller(
; CHECK-NEXT: call void @taken.direct(ptr @taken)
; CHECK-NEXT: call void @only_called()
; CHECK-NEXT: call void @weak()
; CHECK-NEXT: call void @jumps()
; CHECK-NEXT: call void @declared()
define void @caller() {
  call void @taken(ptr @taken)
  call void @only_called()
  call void @weak()
  call void @jumps()
  call void @declared()
  ret void
}

; CHECK: define internal void @taken.direct(ptr %f)
; CHECK-NEXT: call void @taken.direct(ptr %f)
