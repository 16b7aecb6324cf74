; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: theoretical
; input: --entry f.2 0x0
; affects: 22 23
; report: no report found

define i1 @f.2(float %a1) #0 {
entry:
  %v1 = fcmp oge float %a1, 0x36A0000000000000
  br i1 %v1, label %b1, label %b2

b1:                                               ; preds = %entry
  %v2 = fcmp ole float %a1, 0.000000e+00
  br label %b2

b2:                                               ; preds = %b1, %entry
  %v3 = phi i1 [ false, %entry ], [ %v2, %b1 ]
  ret i1 %v3
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" }
