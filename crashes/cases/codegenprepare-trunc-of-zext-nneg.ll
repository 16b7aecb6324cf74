; pipeline: require<profile-summary>,function(codegenprepare)
; verdict: miscompile
; impact: theoretical
; input: --entry f A --object A=1:0x800354ff --world 0
; affects: 19 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define i8 @f(ptr %a1) {
entry:
  %v1 = load i8, ptr %a1, align 1
  br label %b1

b1:                                               ; preds = %entry
  %v2 = zext nneg i8 %v1 to i64
  %v3 = trunc i64 %v2 to i8
  call void @use(i8 %v1)
  ret i8 %v3
}

declare void @use(i8)
