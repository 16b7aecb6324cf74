; pipeline: function(gvn)
; verdict: miscompile
; impact: theoretical
; input: --entry helper.1 0,poison A --object A=4:0x0 --world 0,devices
; affects: 15 16 19 22 23
; report: no report found
; variant-of: gvn-wide-load-spreads-poison

define void @helper.1(<2 x i8> %a1, ptr %a2) {
entry:
  store <2 x i8> %a1, ptr %a2, align 2
  %v1 = load i8, ptr %a2, align 1
  store volatile i8 %v1, ptr null, align 1
  ret void
}
