; pipeline: function(memcpyopt)
; verdict: miscompile
; impact: theoretical
; input: --entry helper A --object A=4:0x0
; affects: 15 16 19 22 23
; report: no report found

define void @helper(ptr %a1) {
entry:
  store [2 x i8] [i8 undef, i8 poison], ptr %a1, align 1
  ret void
}
