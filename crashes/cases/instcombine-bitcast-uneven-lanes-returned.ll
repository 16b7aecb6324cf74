; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/179640
; variant-of: instcombine-bitcast-uneven-lanes

define i12 @f() {
entry:
  ret i12 trunc (i32 bitcast (<4 x i8> <i8 3, i8 extractelement (<24 x i8> bitcast (<16 x i12> splat (i12 11) to <24 x i8>), i32 1), i8 extractelement (<24 x i8> bitcast (<16 x i12> splat (i12 11) to <24 x i8>), i32 2), i8 extractelement (<24 x i8> bitcast (<16 x i12> splat (i12 11) to <24 x i8>), i32 3)> to i32) to i12)
}
