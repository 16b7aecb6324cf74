; pipeline: function(loop-simplify)
; verdict: miscompile
; impact: theoretical
; input: --entry f poison --world 0,halt=1
; affects: 15 16 19 22
; report: https://github.com/llvm/llvm-project/pull/211413

define void @f(i8 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b2, %entry
  call void @ext.1()
  br label %b2

b2:                                               ; preds = %b1
  %v1 = call noundef { i8, i1 } @llvm.smul.with.overflow.i8(i8 %a1, i8 0)
  %v2 = icmp eq i32 0, 0
  br i1 %v2, label %b3, label %b1

b3:                                               ; preds = %b2
  ret void
}

declare void @ext.1()

declare { i8, i1 } @llvm.smul.with.overflow.i8(i8, i8)
