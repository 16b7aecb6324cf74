; pipeline: function(jump-threading)
; verdict: miscompile
; impact: theoretical
; input: --entry f poison 0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/189526
; variant-of: simplifycfg-undef-phi-takes-poison

define i32 @f(i32 %a1, i1 %a2) {
entry:
  br i1 %a2, label %b2, label %b1

b1:                                               ; preds = %entry
  br label %b2

b2:                                               ; preds = %b1, %entry
  %v1 = phi i32 [ %a1, %entry ], [ undef, %b1 ]
  ret i32 %v1
}
