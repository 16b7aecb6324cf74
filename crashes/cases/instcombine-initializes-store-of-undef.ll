; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry helper.1 A --object A=4:0x0 --world 0,writes
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/86261
; variant-of: instcombine-store-of-undef

define void @helper.1(ptr initializes((0, 4)) %a1) {
entry:
  store i32 undef, ptr %a1, align 4
  call void @ext()
  ret void
}

declare void @ext()
