; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: concrete
; input: --entry f 0x7ff15ceb
; affects: 22 23
; report: no report found

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define <4 x float> @f(float %a1) {
entry:
  %v1 = fadd float 0.000000e+00, 0.000000e+00
  %v2 = insertelement <4 x float> zeroinitializer, float %a1, i64 0
  %v3 = insertelement <4 x float> %v2, float %v1, i64 1
  ret <4 x float> %v3
}
