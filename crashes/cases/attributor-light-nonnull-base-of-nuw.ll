; pipeline: attributor-light
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x0 --world 0
; affects: 19 22 23
; report: no report found

declare void @use(ptr)

define void @f(ptr %p) {
entry:
  %q = getelementptr nuw i8, ptr %p, i64 8
  call void @use(ptr %q)
  ret void
}
