; Machine code runs in the default rounding mode, so a constrained intrinsic that assumes another proves nothing.
; REQUIRES: x86_64
; RUN: %exits 3 passfuzz check --codegen %s | FileCheck %s
; CHECK: inconclusive: {{.*}}a rounding mode other than the processor's default
define float @third(float %x) strictfp {
  %r = call float @llvm.experimental.constrained.fdiv(float %x, float 3.0, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  ret float %r
}
