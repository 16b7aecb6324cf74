; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f 0x41200000,0x0
; affects: 19 22
; report: https://github.com/llvm/llvm-project/pull/199274
; variant-of: instcombine-ldexp-sum-wraps

declare <2 x float> @llvm.ldexp.v2f32.v2i32(<2 x float>, <2 x i32>)

define <2 x float> @f(<2 x float> %a1) {
entry:
  %v1 = call <2 x float> @llvm.ldexp.v2f32.v2i32(<2 x float> %a1, <2 x i32> <i32 2147483647, i32 0>)
  %v2 = call <2 x float> @llvm.ldexp.v2f32.v2i32(<2 x float> %v1, <2 x i32> <i32 1811096977, i32 0>)
  ret <2 x float> %v2
}
