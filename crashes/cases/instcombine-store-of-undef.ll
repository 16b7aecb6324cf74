; pipeline: function(instcombine)
; verdict: miscompile
; impact: theoretical
; input: --entry f A --object A=4:0x0/0xff
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/86261

define void @f(ptr %p) {
entry:
  store i32 undef, ptr %p, align 4
  ret void
}
