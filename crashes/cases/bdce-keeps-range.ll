; pipeline: function(bdce)
; verdict: miscompile
; impact: theoretical
; input: --entry f 1
; affects: 19 22 23
; report: no report found

define i7 @f(i8 %x) {
entry:
  %top = call range(i8 -128, -64) i8 @llvm.fshr.i8(i8 %x, i8 0, i8 1)
  %low = trunc i8 %top to i7
  ret i7 %low
}
