; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry helper.3 A --object A=4:0x8
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/179640
; variant-of: instcombine-bitcast-uneven-lanes

define void @helper.3(ptr %a1) {
entry:
  store i16 extractelement (<3 x i16> bitcast (<2 x i24> splat (i24 9) to <3 x i16>), i32 2), ptr %a1, align 2
  ret void
}
