; pipeline: function(instcombine)
; verdict: miscompile
; impact: native
; input: --entry lane 1,1 2
; affects: 15 16
; report: https://github.com/llvm/llvm-project/issues/97053

define i16 @lane(<2 x i16> %den, i8 %ix) {
entry:
  %q = udiv <2 x i16> splat (i16 900), %den
  %e = extractelement <2 x i16> %q, i8 %ix
  ret i16 %e
}
