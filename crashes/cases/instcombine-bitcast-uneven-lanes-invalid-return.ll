; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: invalid
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/179640
; variant-of: instcombine-bitcast-uneven-lanes

define <5 x i32> @helper() {
entry:
  ret <5 x i32> bitcast (<4 x i40> <i40 0, i40 extractelement (<4 x i40> bitcast (<5 x i32> splat (i32 2147483647) to <4 x i40>), i32 1), i40 extractelement (<4 x i40> bitcast (<5 x i32> splat (i32 2147483647) to <4 x i40>), i32 2), i40 extractelement (<4 x i40> bitcast (<5 x i32> splat (i32 2147483647) to <4 x i40>), i32 3)> to <5 x i32>)
}
