; RUN: passfuzz opt -passes=pf-sroa,instsimplify -S %s | FileCheck %s
; RUN: passfuzz check -passes=pf-sroa %s | grep '^agrees'

target datalayout = "E"

; CHECK-LABEL: @overlapping(
; CHECK-NEXT:   ret i32 296432452
define i32 @overlapping() {
  %word = alloca i32
  store i32 u0x11223344, ptr %word
  %byte = getelementptr i8, ptr %word, i64 1
  store i8 u0xAB, ptr %byte
  %r = load i32, ptr %word
  ret i32 %r
}
