; pipeline: function(instcombine)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0 0 -1
; affects: 19 22 23
; report: no report found

define i8 @f(i8 %x, i8 %y, i8 %n) {
entry:
  %amount = and i8 %n, 7
  %shifted = call i8 @llvm.fshl.i8(i8 %x, i8 %y, i8 range(i8 0, 8) %amount)
  ret i8 %shifted
}
