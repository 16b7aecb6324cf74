; pipeline: function(instcombine<no-verify-fixpoint>)
; verdict: miscompile
; impact: concrete
; input: --entry f 0x0 0 A --object A=4:0x0 --undef ones
; affects: 15 16 19 22 23
; report: no report found

define float @f(float %a1, i1 %a2, ptr %a3) {
entry:
  br i1 %a2, label %b2, label %b1

b1:                                               ; preds = %entry
  br label %b2

b2:                                               ; preds = %b1, %entry
  %v1 = phi float [ %a1, %entry ], [ 0.000000e+00, %b1 ]
  %v2 = phi nsz float [ %a1, %entry ], [ 0.000000e+00, %b1 ]
  store float %v2, ptr %a3, align 4
  ret float %v1
}
