; pipeline: require<profile-summary>,function(codegenprepare)
; verdict: miscompile
; impact: concrete
; input: --entry f -9223372036854775808 A --object A=1:0x0
; affects: 19 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define void @f(i64 %a1, ptr %a2) {
entry:
  %v1 = getelementptr i8, ptr %a2, i64 %a1
  %v2 = getelementptr i8, ptr %v1, i64 %a1
  br label %b1

b1:                                               ; preds = %entry
  store i8 0, ptr %v2, align 1
  ret void
}
