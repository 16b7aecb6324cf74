; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f A --object A=4:0x0/0xff --world 0
; affects: 22 23
; report: https://github.com/llvm/llvm-project/issues/86261
; variant-of: instcombine-store-of-undef

define void @f(ptr %a1) {
entry:
  %v1 = call ptr @ext()
  %v2 = load float, ptr %v1, align 4
  store float %v2, ptr %a1, align 4
  ret void
}

; Function Attrs: allockind("alloc,uninitialized")
declare ptr @ext() #0

attributes #0 = { allockind("alloc,uninitialized") }
