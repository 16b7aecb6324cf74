; pipeline: function(instcombine)
; verdict: miscompile
; impact: concrete
; input: --entry f 0x0 --undef ones
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/207623

define float @f(float %x) {
entry:
  %square = fmul nnan nsz float %x, %x
  %size = call float @llvm.fabs.f32(float %square)
  ret float %size
}
