; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f 0xff936f4d --undef ones
; affects: 15 16 19 22 23
; report: no report found
; variant-of: instcombine-fabs-of-fpext

define x86_fp80 @f(float %a1) {
entry:
  %v1 = fpext float %a1 to x86_fp80
  %v2 = call x86_fp80 @fabsl(x86_fp80 %v1)
  ret x86_fp80 %v2
}

declare x86_fp80 @fabsl(x86_fp80)
