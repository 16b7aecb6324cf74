; pipeline: function(simplifycfg)
; verdict: miscompile
; impact: theoretical
; input: --entry f poison,0 1
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/189526
; variant-of: simplifycfg-undef-phi-takes-poison

define <2 x i8> @f(<2 x i8> %a1, i1 %a2) {
entry:
  br i1 %a2, label %b1, label %b2

b1:                                               ; preds = %entry
  %v1 = phi <2 x i64> [ zeroinitializer, %entry ]
  ret <2 x i8> undef

b2:                                               ; preds = %entry
  ret <2 x i8> %a1
}
