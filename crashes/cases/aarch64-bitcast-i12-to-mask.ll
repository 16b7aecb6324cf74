; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f 1
; codegen: yes
; affects: 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <12 x i8> @f(i12 %a1) {
entry:
  %v14 = bitcast i12 %a1 to <12 x i1>
  %v16 = sext <12 x i1> %v14 to <12 x i8>
  ret <12 x i8> %v16
}
