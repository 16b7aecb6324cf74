; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry kernel A -2147483648 --object A=8:0x0
; affects: 23
; report: https://github.com/llvm/llvm-project/issues/209010

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @kernel(ptr %a1, i32 %a2) #0 {
entry:
  %v1 = sext i32 0 to i64
  %v2 = icmp ule i64 %v1, 4294967295
  %v3 = select i1 %v2, i64 %v1, i64 4294967295
  %v4 = trunc i64 %v3 to i32
  %v5 = getelementptr i32, ptr %a1, i64 1
  %v6 = sext i32 %a2 to i64
  %v7 = icmp ule i64 %v6, 4294967295
  %v8 = select i1 %v7, i64 %v6, i64 4294967295
  %v9 = trunc i64 %v8 to i32
  store i32 %v4, ptr %a1, align 4
  store i32 %v9, ptr %v5, align 4
  ret void
}

attributes #0 = { "target-cpu"="x86-64-v3" }
