; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: native
; input: --entry f 0xc0400000
; affects: 15 16 19 22 23
; report: no report found

define i1 @f(float %a1) {
entry:
  %v1 = fdiv ninf float 0x36A0000000000000, %a1
  %v2 = fcmp ninf olt float %v1, 0.000000e+00
  ret i1 %v2
}
