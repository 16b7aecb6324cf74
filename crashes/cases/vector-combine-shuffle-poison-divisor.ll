; pipeline: function(vector-combine)
; verdict: miscompile
; impact: concrete
; input: --entry f
; affects: 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define <16 x i64> @f() {
entry:
  %v1 = add <16 x i64> splat (i64 1), zeroinitializer
  %v2 = insertelement <16 x i64> zeroinitializer, i64 0, i64 0
  %v3 = udiv <16 x i64> %v2, %v1
  %v4 = add <16 x i64> %v1, %v1
  %v5 = shufflevector <16 x i64> %v4, <16 x i64> %v3, <16 x i32> <i32 poison, i32 poison, i32 12, i32 13, i32 14, i32 15, i32 poison, i32 17, i32 18, i32 poison, i32 20, i32 21, i32 poison, i32 23, i32 24, i32 25>
  ret <16 x i64> %v5
}
