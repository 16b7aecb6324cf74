; pipeline: function(sccp)
; verdict: miscompile
; impact: theoretical
; input: --entry tiny
; affects: 15 16 19
; report: https://github.com/llvm/llvm-project/issues/114947

define i1 @tiny() #0 {
entry:
  %z = fcmp oeq float 0x3780000000000000, 0.000000e+00
  ret i1 %z
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" }
