; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: native
; input: --entry kernel A --object A=4:0xfffffffb
; affects: 22
; report: https://github.com/llvm/llvm-project/issues/180456
; variant-of: slp-vectorizer-wrong-identity

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i1 @kernel(ptr %a1) {
entry:
  %v1 = getelementptr i16, ptr %a1, i64 1
  %v2 = load i16, ptr %a1, align 2
  %v3 = mul i16 %v2, 0
  %v4 = load i16, ptr %v1, align 2
  %v5 = add i16 %v4, 0
  %v6 = icmp sle i16 %v3, %v5
  ret i1 %v6
}
