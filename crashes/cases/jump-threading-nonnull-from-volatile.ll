; pipeline: function(jump-threading)
; verdict: miscompile
; impact: concrete
; input: --entry f A 0x0 --object A=1:0x0 --world 0,devices
; affects: 15 16 19 22 23
; report: no report found
; variant-of: correlated-propagation-nonnull-from-volatile

define void @f(ptr %a1, ptr %a2) {
entry:
  %v1 = icmp eq ptr %a2, null
  %v2 = load volatile i8, ptr %a2, align 1
  br i1 %v1, label %b1, label %b2

b1:                                               ; preds = %entry
  ret void

b2:                                               ; preds = %entry
  store i8 1, ptr %a1, align 1
  ret void
}
