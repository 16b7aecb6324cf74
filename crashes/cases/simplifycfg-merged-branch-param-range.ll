; pipeline: function(simplifycfg)
; verdict: miscompile
; impact: theoretical
; input: --entry f 0 0
; affects: 19 22
; report: no report found

define i8 @f(i8 %a1, i1 %a2) {
entry:
  %v1 = call i8 @llvm.fshl.i8(i8 0, i8 range(i8 2, 0) 0, i8 0)
  %v2 = icmp ne i8 %v1, 0
  br i1 %a2, label %b1, label %b3

b1:                                               ; preds = %entry
  br i1 %v2, label %b2, label %b3

b2:                                               ; preds = %b1
  ret i8 0

b3:                                               ; preds = %b1, %entry
  ret i8 %a1
}

declare i8 @llvm.fshl.i8(i8, i8, i8)
