; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry f.5 0,0
; affects: 19 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @f.5(<2 x i32> %a1) {
entry:
  %v1 = extractelement <2 x i32> %a1, i64 0
  %v2 = extractelement <2 x i32> <i32 poison, i32 0>, i64 1
  %v3 = add i32 %v1, %v2
  %v4 = extractelement <2 x i32> zeroinitializer, i64 0
  %v5 = extractelement <2 x i32> %a1, i64 1
  %v6 = add i32 %v5, %v4
  %v7 = add i32 %v3, %v6
  ret i32 %v7
}
