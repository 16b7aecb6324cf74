; pipeline: function(loop-vectorize)
; verdict: miscompile
; impact: native
; input: --entry kernel 0 --global array.1=0xfe7f3901
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/100076

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@array.1 = external global [7 x i8]

define void @kernel(i64 %a1) {
entry:
  %v1 = sub nuw i64 1, %a1
  br label %b1

b1:                                               ; preds = %b1, %entry
  %v2 = phi i64 [ %v5, %b1 ], [ 0, %entry ]
  %v3 = phi ptr [ %v4, %b1 ], [ @array.1, %entry ]
  store i8 0, ptr %v3, align 1
  %v4 = getelementptr i8, ptr %v3, i64 1
  %v5 = add i64 %v2, 1
  %exitcond.not = icmp eq i64 %v5, %v1
  br i1 %exitcond.not, label %b2, label %b1

b2:                                               ; preds = %b1
  ret void
}
