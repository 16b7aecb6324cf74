; pipeline: function(slp-vectorizer)
; verdict: miscompile
; impact: concrete
; input: --entry f --global g=0x5050505 --world 0,unwind=1
; affects: 15 16 19 22 23
; report: no report found
; variant-of: slp-vectorizer-store-past-unwind

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@g = global <{ i64, i64, ptr }> zeroinitializer

define void @f() {
entry:
  store i64 0, ptr getelementptr inbounds nuw (i8, ptr @g, i64 8), align 8
  call void @ext()
  store i64 0, ptr @g, align 8
  ret void
}

; Function Attrs: memory(inaccessiblemem: readwrite)
declare void @ext() #0

attributes #0 = { memory(inaccessiblemem: readwrite) }
