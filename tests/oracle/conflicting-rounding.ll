; At most one of these modes is the actual one, so the source may be undefined.
; RUN: %exits 3 passfuzz check %s | FileCheck %s
; CHECK: inconclusive: constrained intrinsics that assume different rounding modes
define float @src(float %x) strictfp {
  %up = call float @llvm.experimental.constrained.sqrt(float %x, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  %down = call float @llvm.experimental.constrained.sqrt(float %up, metadata !"round.downward", metadata !"fpexcept.ignore") strictfp
  ret float %down
}
define float @tgt(float %x) strictfp {
  ret float poison
}
