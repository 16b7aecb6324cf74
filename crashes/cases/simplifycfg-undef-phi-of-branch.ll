; pipeline: function(simplifycfg)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0 poison
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/189526
; variant-of: simplifycfg-undef-phi-takes-poison

define i8 @f(i1 %a1, i8 %a2) {
entry:
  br label %b1

b1:                                               ; preds = %entry
  br i1 %a1, label %b2, label %b3

b2:                                               ; preds = %b1
  br label %b3

b3:                                               ; preds = %b2, %b1
  %v1 = phi i8 [ %a2, %b2 ], [ undef, %b1 ]
  ret i8 %v1
}
