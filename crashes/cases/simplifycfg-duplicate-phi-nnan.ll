; pipeline: function(simplifycfg)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0xfff8000000000000 1
; affects: 15 16 19 22 23
; report: no report found

define double @f(double %a1, i1 %a2) {
entry:
  br i1 %a2, label %b2, label %b1

b1:                                               ; preds = %entry
  ret double 0.000000e+00

b2:                                               ; preds = %entry
  %v1 = phi nnan double [ %a1, %entry ]
  %v2 = phi double [ %a1, %entry ]
  ret double %v2
}
