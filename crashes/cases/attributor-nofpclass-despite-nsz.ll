; pipeline: attributor
; verdict: miscompile
; impact: theoretical
; input: --entry f 0 --undef ones
; affects: 19 22
; report: no report found

define half @convert(i32 %x) {
entry:
  %v = uitofp i32 %x to half
  ret half %v
}

define half @f(i32 %x) {
entry:
  %v = call nsz half @convert(i32 %x)
  ret half %v
}
