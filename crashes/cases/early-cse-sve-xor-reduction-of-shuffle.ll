; pipeline: function(early-cse)
; verdict: miscompile
; impact: concrete
; input: --entry f 0,0,0,0,0,0,1,0 --vscale 1
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/203921
; variant-of: early-cse-sve-xor-reduction

define i16 @f(<vscale x 8 x i16> %a1) {
entry:
  %v1 = insertelement <vscale x 8 x i1> poison, i1 true, i64 0
  %v2 = shufflevector <vscale x 8 x i1> %v1, <vscale x 8 x i1> poison, <vscale x 8 x i32> zeroinitializer
  %v3 = call i16 @llvm.aarch64.sve.eorv.nxv8i16(<vscale x 8 x i1> %v2, <vscale x 8 x i16> %a1)
  ret i16 %v3
}

declare i16 @llvm.aarch64.sve.eorv.nxv8i16(<vscale x 8 x i1>, <vscale x 8 x i16>)
