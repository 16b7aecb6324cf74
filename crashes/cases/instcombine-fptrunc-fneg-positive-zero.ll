; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f.7 0x8000000000000001
; affects: 15 16 19 22 23
; report: no report found

define float @f.7(double %a1) #0 {
entry:
  %v1 = fneg double %a1
  %v2 = fptrunc double %v1 to float
  ret float %v2
}

attributes #0 = { denormal_fpenv(positivezero|positivezero) }
