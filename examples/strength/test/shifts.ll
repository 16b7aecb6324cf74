; RUN: opt -load-pass-plugin=%S/../strength.so -passes=strength -S %s | FileCheck %s

; CHECK: %product = shl nsw i32 %x, 3
; CHECK: %quotient = lshr i32 %product, 2
; CHECK: %rest = and i32 %quotient, 15
define i32 @f(i32 %x) {
  %product = mul nsw i32 %x, 8
  %quotient = udiv i32 %product, 4
  %rest = urem i32 %quotient, 16
  ret i32 %rest
}
