; pipeline: function(jump-threading)
; verdict: miscompile
; impact: theoretical
; input: --entry f 1 poison 0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/189526
; variant-of: simplifycfg-undef-phi-takes-poison

define i16 @f(i16 %a1, i16 %a2, i1 %a3) {
entry:
  br i1 %a3, label %b1, label %b2

b1:                                               ; preds = %entry
  br label %b2

b2:                                               ; preds = %b1, %entry
  %v1 = phi i16 [ %a1, %entry ], [ 0, %b1 ]
  %v2 = icmp ult i16 %v1, 1
  %spec.select = select i1 %v2, i16 %a2, i16 undef
  ret i16 %spec.select
}
