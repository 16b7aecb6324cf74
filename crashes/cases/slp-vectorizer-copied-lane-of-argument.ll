; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: concrete
; input: --entry kernel A 0x7fc00000 --object A=1024:0x0 --undef ones
; affects: 22 23
; report: no report found
; variant-of: slp-vectorizer-copied-lane-nan-bits

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @kernel(ptr %a1, float %a2) {
entry:
  %v1 = getelementptr [4 x i8], ptr %a1, i64 172
  %v2 = fadd float %a2, 0.000000e+00
  store float %v2, ptr %v1, align 4
  %v3 = getelementptr [4 x i8], ptr %a1, i64 173
  store float %a2, ptr %v3, align 4
  %v4 = getelementptr [4 x i8], ptr %a1, i64 174
  store float %a2, ptr %v4, align 4
  %v5 = getelementptr [4 x i8], ptr %a1, i64 175
  store float 0.000000e+00, ptr %v5, align 4
  ret void
}
