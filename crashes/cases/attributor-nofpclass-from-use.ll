; pipeline: attributor
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x80000008 --world 0
; affects: 19 22 23
; report: no report found

declare void @ext(float, float nofpclass(sub))

define void @f(float %x) {
entry:
  call void @ext(float %x, float %x)
  ret void
}
