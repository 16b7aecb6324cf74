; pipeline: function(loop-simplify)
; verdict: miscompile
; impact: theoretical
; input: --entry f poison
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/211413
; variant-of: loop-simplify-hoists-noundef-call

define void @f(i8 %a1) {
entry:
  br label %b1

b1:
  br i1 false, label %b2, label %b3

b2:
  %v1 = call i8 @llvm.usub.sat.i8(i8 noundef %a1, i8 0)
  %v2 = icmp eq i8 %v1, 0
  br i1 %v2, label %b1, label %b3

b3:
  ret void
}

declare i8 @llvm.usub.sat.i8(i8, i8)
