; pipeline: require<profile-summary>,function(codegenprepare)
; verdict: miscompile
; impact: theoretical
; input: --entry f -1
; affects: 22 23
; report: https://github.com/llvm/llvm-project/issues/222309

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define i1 @f(i8 %a1) {
entry:
  %v1 = icmp samesign sle i8 %a1, 0
  %v2 = freeze i1 %v1
  ret i1 %v2
}
