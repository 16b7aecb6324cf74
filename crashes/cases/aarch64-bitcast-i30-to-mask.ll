; pipeline: verify
; verdict: miscompile
; impact: native
; input: --entry f A 0 0 0x0000000000000000000000000000000000000000000000000 0,0,0,0,0,0 0x0 --object A=32:0x0
; codegen: yes
; affects: 23
; report: no report found
; variant-of: aarch64-bitcast-i12-to-mask

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <30 x i8> @f(ptr %p, i64 %a, i64 %b, i256 %a1, <6 x i5> %a2, ptr %a3) {
entry:
  %v3 = add i256 %a1, 0
  %v13 = bitcast i30 1 to <6 x i5>
  %v17 = bitcast <6 x i5> %v13 to <30 x i1>
  store i256 0, ptr %p, align 16
  %v22 = sext <30 x i1> %v17 to <30 x i8>
  ret <30 x i8> %v22
}
