; pipeline: function(instcombine)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x0
; affects: 19 22
; report: no report found

define float @f(float %x) {
entry:
  %least = call nofpclass(zero) float @llvm.minnum.f32(float %x, float 1.0)
  %frozen = freeze float %least
  ret float %frozen
}
