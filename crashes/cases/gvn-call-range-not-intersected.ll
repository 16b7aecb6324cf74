; pipeline: function(gvn)
; verdict: miscompile
; impact: theoretical
; input: --entry lead 0
; affects: 19
; report: https://github.com/llvm/llvm-project/issues/113997

declare i16 @llvm.ctlz.i16(i16, i1)

define i16 @lead(i16 %v) {
entry:
  %a = call range(i16 0, 16) i16 @llvm.ctlz.i16(i16 %v, i1 false)
  %b = call i16 @llvm.ctlz.i16(i16 %v, i1 false)
  ret i16 %b
}
