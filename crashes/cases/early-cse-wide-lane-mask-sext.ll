; pipeline: function(early-cse)
; verdict: miscompile
; impact: native
; input: --entry f
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/218646
; variant-of: early-cse-wide-lane-mask

define <2 x i1> @f() {
entry:
  %v1 = sext i1 true to i32
  %v2 = insertelement <2 x i32> zeroinitializer, i32 %v1, i64 0
  %v3 = extractelement <2 x i32> %v2, i64 0
  %v4 = sext i32 %v3 to i128
  %v5 = call <2 x i1> @llvm.get.active.lane.mask.v2i1.i128(i128 %v4, i128 1)
  ret <2 x i1> %v5
}

declare <2 x i1> @llvm.get.active.lane.mask.v2i1.i128(i128, i128)
