; pipeline: function(memcpyopt)
; verdict: miscompile
; impact: theoretical
; input: --entry f A --object A=32:0x0,0x0,0x0,0x0/0xff
; affects: 15 16 19 22 23
; report: no report found
; variant-of: memcpyopt-copy-of-undef

define void @f(ptr %a1) {
entry:
  %v1 = alloca [4 x i64], align 4
  %v2 = load [4 x i64], ptr %v1, align 4
  store [4 x i64] %v2, ptr %a1, align 4
  ret void
}
