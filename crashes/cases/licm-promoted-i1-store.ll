; pipeline: function(loop-mssa(licm))
; verdict: miscompile
; impact: native
; input: --entry f
; affects: 15 16 19 22 23
; report: no report found

define i16 @f() {
entry:
  %v1 = alloca { i16, i8, i16 }, align 2
  call void @llvm.memset.p0.i64(ptr %v1, i8 2, i64 6, i1 false)
  br label %b1

b1:                                               ; preds = %b2, %entry
  br i1 true, label %b3, label %b2

b2:                                               ; preds = %b1
  store i1 false, ptr %v1, align 1
  br label %b1

b3:                                               ; preds = %b1
  %v2 = load i16, ptr %v1, align 2
  ret i16 %v2
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
