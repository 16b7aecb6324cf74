; pipeline: function(correlated-propagation)
; verdict: miscompile
; impact: theoretical
; input: --entry f 1 --undef ones
; affects: 22 23
; report: no report found

define <3 x i32> @f(i1 %a1) {
entry:
  br i1 %a1, label %.loopexit, label %.preheader.preheader

.preheader.preheader:                             ; preds = %entry
  br i1 false, label %.loopexit, label %.preheader.4

.preheader.4:                                     ; preds = %.preheader.preheader
  br label %.loopexit

.loopexit:                                        ; preds = %.preheader.4, %.preheader.preheader, %entry
  %v1 = phi <3 x i32> [ zeroinitializer, %.preheader.preheader ], [ undef, %entry ], [ <i32 0, i32 1, i32 0>, %.preheader.4 ]
  ret <3 x i32> %v1
}
