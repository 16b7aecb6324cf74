; pipeline: function(instcombine<no-verify-fixpoint>,expand-memcmp)
; verdict: miscompile
; impact: theoretical
; input: --entry f.2 A --object A=64:0x0/0x8
; affects: 19 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@text = constant [5 x i8] c"/zZ\0A\00"

declare i32 @strcmp(ptr, ptr)

define i1 @f.2(ptr dereferenceable(64) %a1) {
entry:
  %v1 = call i32 @strcmp(ptr @text, ptr %a1)
  %v2 = icmp ne i32 %v1, 0
  ret i1 %v2
}
