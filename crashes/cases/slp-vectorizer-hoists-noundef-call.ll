; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=32:0x0 --world 0,halt=1
; affects: 19 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@out.8 = global [8 x i32] zeroinitializer

declare void @ext()

define void @f(ptr %a1) {
entry:
  %v1 = getelementptr i8, ptr %a1, i64 12
  %v2 = load i32, ptr %v1, align 4
  %v3 = getelementptr i8, ptr %a1, i64 16
  %v4 = load i32, ptr %v3, align 4
  call void @ext()
  %v5 = call i32 @llvm.vector.reduce.umin.v2i32(<2 x i32> noundef <i32 0, i32 undef>)
  store i32 %v2, ptr getelementptr inbounds nuw (i8, ptr @out.8, i64 12), align 4
  store i32 %v4, ptr getelementptr inbounds nuw (i8, ptr @out.8, i64 16), align 4
  ret void
}

declare i32 @llvm.vector.reduce.umin.v2i32(<2 x i32>)
