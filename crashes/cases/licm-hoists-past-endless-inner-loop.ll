; pipeline: function(loop-mssa(licm))
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 15 16 19 22 23
; report: no report found

define void @f() {
entry:
  br label %b1

b1:                                               ; preds = %b3, %entry
  br label %b2

b2:                                               ; preds = %b2, %b1
  br i1 true, label %b2, label %b3

b3:                                               ; preds = %b2
  call void @llvm.assume(i1 false)
  br label %b1
}

declare void @llvm.assume(i1)
