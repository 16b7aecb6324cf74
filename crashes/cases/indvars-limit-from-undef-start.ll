; pipeline: function(loop(indvars))
; verdict: miscompile
; impact: theoretical
; input: --entry f 0 --world 0
; affects: 15 16 19 22 23
; report: https://github.com/llvm/llvm-project/issues/215758

target datalayout = "n32:64"

define void @f(i32 %a1) {
entry:
  br label %b1

b1:                                               ; preds = %b2, %entry
  %v1 = phi i32 [ undef, %entry ], [ %v3, %b2 ]
  %v2 = icmp ult i32 %v1, %a1
  br i1 %v2, label %b2, label %b3

b2:                                               ; preds = %b1
  call void @ext()
  %v3 = add i32 %v1, 1
  br label %b1

b3:                                               ; preds = %b1
  ret void
}

declare void @ext()
