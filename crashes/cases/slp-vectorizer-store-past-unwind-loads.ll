; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=8:0x4 --world 0,unwind=1
; affects: 15 16 19 22 23
; report: no report found
; variant-of: slp-vectorizer-store-past-unwind

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@out.3 = global [8 x i32] zeroinitializer

define void @f(ptr noalias %a1) {
entry:
  %v1 = load i32, ptr %a1, align 4
  %v2 = getelementptr i8, ptr %a1, i64 4
  %v3 = load i32, ptr %v2, align 4
  store i32 0, ptr %a1, align 4
  call void @ext()
  store i32 %v1, ptr @out.3, align 4
  store i32 %v3, ptr getelementptr inbounds nuw (i8, ptr @out.3, i64 4), align 4
  ret void
}

declare void @ext()
