; pipeline: function(instcombine)
; verdict: miscompile
; impact: theoretical
; input: --entry offset -2147483648 0
; affects: 15 16
; report: https://github.com/llvm/llvm-project/issues/112666

define i32 @offset(i32 %base, i1 %flip) {
entry:
  %nd = sub nsw i32 0, %base
  %s = select i1 %flip, i32 %nd, i32 %base
  %r = sub i32 0, %s
  ret i32 %r
}
