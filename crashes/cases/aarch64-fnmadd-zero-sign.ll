; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 0x3f800000 0x3f800000 0xbf800000
; codegen: yes
; affects: 15 16 19 22 23
; report: no report found

target triple = "aarch64-unknown-linux-gnu"

define float @f(float %a, float %b, float %c) {
entry:
  %sum = call float @llvm.fma.f32(float %a, float %b, float %c)
  %r = fneg float %sum
  ret float %r
}

declare float @llvm.fma.f32(float, float, float)
