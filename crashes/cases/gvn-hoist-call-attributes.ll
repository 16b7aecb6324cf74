; pipeline: function(gvn-hoist)
; verdict: miscompile
; impact: theoretical
; input: --entry f 1 1
; affects: 19 22 23
; report: no report found

define i8 @f(i8 %x, i1 %c) {
entry:
  br i1 %c, label %plain, label %ranged

plain:
  %a = call i8 @llvm.bitreverse.i8(i8 %x)
  br label %exit

ranged:
  %b = call range(i8 0, 16) i8 @llvm.bitreverse.i8(i8 %x)
  ret i8 %b

exit:
  ret i8 %a
}
