; pipeline: function(simplifycfg)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0 --world 0 --undef ones
; affects: 15 16 19 22 23
; report: no report found
; variant-of: simplifycfg-duplicate-phi-nnan

define double @f(i1 %a1) {
entry:
  br i1 %a1, label %b1, label %b2

b1:                                               ; preds = %entry
  ret double 0.000000e+00

b2:                                               ; preds = %entry
  %v1 = phi nnan double [ undef, %entry ]
  %v2 = phi double [ undef, %entry ]
  call void @use.1(double %v2)
  ret double %v1
}

declare void @use.1(double)
