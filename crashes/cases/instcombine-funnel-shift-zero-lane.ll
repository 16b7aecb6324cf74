; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0,0,0,0,0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/210605

define <5 x i32> @f(<5 x i32> %a1) {
entry:
  %v1 = call <5 x i32> @llvm.fshl.v5i32(<5 x i32> zeroinitializer, <5 x i32> %a1, <5 x i32> <i32 1, i32 0, i32 0, i32 0, i32 0>)
  ret <5 x i32> %v1
}

declare <5 x i32> @llvm.fshl.v5i32(<5 x i32>, <5 x i32>, <5 x i32>)
