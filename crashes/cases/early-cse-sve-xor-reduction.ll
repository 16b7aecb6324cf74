; pipeline: function(early-cse)
; verdict: miscompile
; impact: concrete
; input: --entry f 1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0 --vscale 8
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/203921

define i16 @f(<vscale x 8 x i16> %a1) {
entry:
  %v1 = call i16 @llvm.aarch64.sve.eorv.nxv8i16(<vscale x 8 x i1> splat (i1 true), <vscale x 8 x i16> %a1)
  ret i16 %v1
}

declare i16 @llvm.aarch64.sve.eorv.nxv8i16(<vscale x 8 x i1>, <vscale x 8 x i16>)
