; pipeline: function(early-cse)
; verdict: miscompile
; impact: native
; input: --entry f
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/pull/218646

define <16 x i1> @f() {
entry:
  %v1 = call <16 x i1> @llvm.get.active.lane.mask.v16i1.i65(i65 0, i65 -18446744073709551613)
  ret <16 x i1> %v1
}

declare <16 x i1> @llvm.get.active.lane.mask.v16i1.i65(i65, i65)
