; pipeline: function(reassociate)
; verdict: miscompile
; impact: theoretical
; input: --entry diff 0,0
; affects: 15
; report: https://github.com/llvm/llvm-project/issues/57683

define <2 x i16> @diff(<2 x i16> %v) {
entry:
  %half = sub <2 x i16> <i16 0, i16 poison>, %v
  %e = extractelement <2 x i16> %half, i32 0
  %d = sub <2 x i16> <i16 0, i16 1>, %v
  %r = add <2 x i16> %d, zeroinitializer
  ret <2 x i16> %r
}
