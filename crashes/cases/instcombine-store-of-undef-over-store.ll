; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f -2147483647 A --object A=4:0x0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/86261
; variant-of: instcombine-store-of-undef

define void @f(i32 %a1, ptr %a2) {
entry:
  %v1 = add nsw i32 %a1, %a1
  store i32 %v1, ptr %a2, align 4
  store i8 undef, ptr %a2, align 1
  ret void
}
