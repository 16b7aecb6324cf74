; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: concrete
; input: --entry f A --object A=4:0xffffffff --world 0,unwind=1
; affects: 15 16 19 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define void @f(ptr noalias %a1) {
entry:
  store i32 0, ptr %a1, align 4
  call void @ext()
  %v1 = getelementptr i8, ptr %a1, i64 4
  store i32 0, ptr %v1, align 4
  %v2 = getelementptr i8, ptr %a1, i64 8
  store i32 0, ptr %v2, align 4
  %v3 = getelementptr i8, ptr %a1, i64 12
  store i32 0, ptr %v3, align 4
  ret void
}

declare void @ext()
