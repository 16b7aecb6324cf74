; pipeline: function(simplifycfg)
; verdict: miscompile
; impact: theoretical
; input: --entry f --world 0
; affects: 22 23
; report: no report found
; variant-of: instcombine-implied-fcmp-denormal

define void @f() #0 {
entry:
  %v1 = fcmp une float 0.000000e+00, 0.000000e+00
  br i1 %v1, label %b1, label %b2

b1:                                               ; preds = %entry
  ret void

b2:                                               ; preds = %entry
  %v2 = fcmp oge float 0.000000e+00, 0x380FFFFFC0000000
  br i1 %v2, label %b3, label %b4

b3:                                               ; preds = %b2
  ret void

b4:                                               ; preds = %b2
  call void @ext()
  ret void
}

declare void @ext()

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" }
