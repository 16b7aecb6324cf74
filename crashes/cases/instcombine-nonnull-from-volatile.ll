; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x0 --world 0,devices
; affects: 15 16 19 22 23
; report: no report found

define void @f(ptr %a1) {
entry:
  %v1 = load volatile i32, ptr %a1, align 4
  call void @use(ptr %a1)
  ret void
}

declare void @use(ptr)
