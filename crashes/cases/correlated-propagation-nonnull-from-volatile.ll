; pipeline: function(correlated-propagation)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0x0 --world 0,devices
; affects: 15 16 19 22 23
; report: no report found

define void @f(ptr %a1) {
entry:
  store volatile ptr null, ptr %a1, align 8
  br label %b1

b1:                                               ; preds = %entry
  call void @use(ptr %a1)
  ret void
}

declare void @use(ptr)
